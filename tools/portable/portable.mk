# make check-portable    compile the programs' files for other systems, with zig
# make deps-portable     install zig into build/, if there is micromamba and no zig yet
# make test-fallbacks    some system tests, on common/platform/'s paths for other systems; takes ONLY

PORTABLE_TARGETS := x86_64-linux-musl x86_64-freebsd aarch64-macos
PORTABLE_SOURCES := $(COMMON_SOURCES) $(SERVER_SOURCES) $(CLIENT_SOURCES) $(PBRAIN_SOURCES) \
                    server/main.c client/main.c
ZIG ?= $(firstword $(wildcard build/zig/bin/zig) $(shell command -v zig))

.PHONY: check-portable deps-portable test-fallbacks

# 0.15 is the first with FreeBSD's headers.
deps-portable: deps
	@[ -n '$(ZIG)' ] || ! command -v micromamba >/dev/null || \
	    micromamba create -q -y -p '$(CURDIR)/build/zig' --override-channels -c conda-forge 'zig=0.15' || \
	    echo "zig could not be installed." >&2

ifeq ($(ZIG),)
check-portable:
	@echo "check-portable: skipped, as there is no zig; see 'make deps-portable', or set ZIG"
else ifeq ($(shell command -v dpkg-query),)
check-portable:
	@echo "check-portable: skipped, as it takes the libraries' headers from Debian's packages"
else
check-portable: $(foreach target,$(PORTABLE_TARGETS),$(PORTABLE_SOURCES:%.c=build/portable/obj/$(target)/%.o))
	@echo "check-portable: $(words $(PORTABLE_SOURCES)) files compile for $(PORTABLE_TARGETS)"
endif

# The libraries' headers alone. With all of /usr/include, glibc's would stand in for missing ones.
build/portable/include: tools/packages.txt | libraries
	$(Q)rm -rf $@ && dpkg-query -L $(call listed,both server client,3) | grep '^/usr/include/.*\.h$$' | \
	    while read -r header; do \
	        link=$@/$${header#/usr/include/} && link=$$(echo "$$link" | sed 's|/[^/]*-linux-gnu[^/]*/|/|') && \
	        mkdir -p "$${link%/*}" && ln -s "$$header" "$$link" || exit; \
	    done

# The .d file is renamed for the reason in tests/lint.mk.
define portable_target
build/portable/obj/$(1)/%.o: %.c build/portable/include
	@mkdir -p $$(@D)
	$$(Q)ZIG_LOCAL_CACHE_DIR=build/portable/cache $$(ZIG) cc -target $(1) -O0 -g0 -fno-sanitize=undefined \
	    $$(LANGUAGE_FLAGS) -isystem build/portable/include $$(PORTABLE_WARNINGS) \
	    -MMD -MP -MF $$@.new -c -o $$@ $$< && mv $$@.new $$(@:.o=.d)
endef
$(foreach target,$(PORTABLE_TARGETS),$(eval $(call portable_target,$(target))))

# What a system's own types can get wrong. Other warnings are for `make lint`.
PORTABLE_WARNINGS := -Werror=format -Werror=incompatible-pointer-types -Werror=shorten-64-to-32

# Only common/platform/ reads the flag, so its objects are put ahead of the usual archive.
FALLBACK_OBJECTS := $(patsubst %.c,build/fallbacks/obj/%.o,$(call sources,common/platform))

build/fallbacks/obj/%.o: %.c | libraries
	@mkdir -p $(@D)
	@echo "cc $@"
	$(Q)$(CC) $(SANITIZE) -DINAROW_FALLBACKS $(BASE_FLAGS) $(WARNINGS) -Werror -MMD -MP -c -o $@ $<

build/fallbacks/inarowd: build/san/obj/server/main.o build/san/obj/build/web-files.o \
                         build/san/obj/server.a build/san/obj/common.a
build/fallbacks/inarow: build/san/obj/client/main.o build/san/obj/client.a build/san/obj/common.a
build/fallbacks/inarowd build/fallbacks/inarow: $(FALLBACK_OBJECTS)
	$(Q)$(CC) $(SANITIZE) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(call libs,$(MODULES))

build/fallbacks/pbrain-inarow: build/san/pbrain-inarow
	$(Q)mkdir -p $(@D) && cp $< $@

# These meet every fallback. EVENT_NOEPOLL, since other systems' methods may not be edge-triggered.
test-fallbacks: ONLY ?= $(FALLBACK_TESTS)
test-fallbacks: build/san/test-system $(PROGRAMS:%=build/fallbacks/%) $(RELEASES)
	@PROGRAMS_FOLDER=build/fallbacks EVENT_NOEPOLL=1 $(call run_tests,system)

# ONLY='*' fails three tests of dead links, for the reason in docs/systems.md.
FALLBACK_TESTS := @(admin/*|piping/every_whole*|client_online/hosts*|client_screen/plays_the_computer*|bot_bridge/leaves_no*|forwarding/a_host*|scenes/*)
