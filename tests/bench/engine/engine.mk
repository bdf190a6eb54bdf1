# make engine-tools    build the tools that docs/engine.md describes, into build/engine/

ENGINE_TOOLS := $(addprefix build/engine/,match selfplay tune measure)
ENGINE_LIBRARY_SOURCES := $(call sources,common/engine common/rules) common/base/alloc.c \
                          common/base/keyword.c

.PHONY: engine-tools

engine-tools: $(ENGINE_TOOLS) build/engine/engine.so

build/obj/tests/bench/engine/model.o: EXTRA_FLAGS := -march=native -ffast-math -fvect-cost-model=dynamic

build/engine/tune: build/obj/tests/bench/engine/model.o build/obj/tests/bench/engine/samples.o
build/engine/selfplay: build/obj/tests/bench/engine/samples.o
$(ENGINE_TOOLS): build/engine/%: build/obj/tests/bench/engine/%.o \
                 build/obj/tests/bench/engine/tool.o build/obj/common.a
	@mkdir -p $(@D)
	$(Q)$(CC) $(HARDEN_LINK) -o $@ $(filter %.o,$^) build/obj/common.a -lm -ldl

# A copy of this file keeps today's engine, to be matched against tomorrow's.
build/engine/engine.so: $(ENGINE_LIBRARY_SOURCES) $(wildcard common/engine/*.h common/engine/*/*.h)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(BASE_FLAGS) -shared -fPIC -fno-semantic-interposition -Wl,-Bsymbolic \
	    -o $@ $(ENGINE_LIBRARY_SOURCES)
