# make static         build/static/inarow and inarowd, each one file that runs on any Linux
# make test-static    try them in an empty root
#
# Each is launcher.c, linked statically, with the program and all that it loads inside. Linking the
# program itself statically can't do: Debian has no archives of wslay or qrencode, and a static
# glibc would still load the other machine's modules for host names and character sets.

STATIC_PROGRAMS := build/static/inarow build/static/inarowd
LAUNCHER_OBJECTS := $(addprefix build/obj/,tools/static/launcher.o common/base/alloc.o)

.PHONY: static test-static

static: $(STATIC_PROGRAMS)

build/static/parts/%.c: tools/static/gather.sh build/%
	@echo "gather $@"
	$(Q)mkdir -p $(@D) && sh $< build/$* build/static/parts/$* >$@

$(STATIC_PROGRAMS): build/static/%: build/static/parts/%.c $(LAUNCHER_OBJECTS)
	$(Q)$(CC) $(LANGUAGE_FLAGS) -static -s -o $@ $^

test-static: build/san/test-system static
	@STATIC_FOLDER=build/static $(call run_tests,system) --filter 'static/*'
