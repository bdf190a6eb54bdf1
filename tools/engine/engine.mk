# make engine-tools    build the tools that docs/engine.md describes, into build/engine/

ENGINE_TOOLS := $(addprefix build/engine/,match tune measure ladder columns book)
ENGINE_SOURCES := $(call sources,common/engine common/rules) \
                  $(addprefix common/base/,alloc.c keyword.c number.c text.c)
ENGINE_HEADERS := $(wildcard common/engine/*.h common/engine/*/*.h tools/engine/*.h)

.PHONY: engine-tools

engine-tools: $(ENGINE_TOOLS) build/engine/selfplay build/engine/engine.so

build/obj/tools/engine/model.o: EXTRA_FLAGS := -march=native -ffast-math -fvect-cost-model=dynamic

build/engine/tune: build/obj/tools/engine/model.o build/obj/tools/engine/samples.o
$(ENGINE_TOOLS): build/engine/%: build/obj/tools/engine/%.o \
                 build/obj/tools/engine/tool.o build/obj/common.a
	@mkdir -p $(@D)
	$(Q)$(CC) $(HARDEN_LINK) -o $@ $(filter %.o,$^) build/obj/common.a -lm -ldl

# It has an engine of its own, whose constants are variables that it finds by name.
build/engine/selfplay: $(addprefix tools/engine/,selfplay.c knobs.c samples.c tool.c) \
                       $(ENGINE_SOURCES) $(ENGINE_HEADERS)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(BASE_FLAGS) -DTUNABLE= -rdynamic -o $@ $(filter %.c,$^) -lm -ldl

# A copy of this file keeps today's engine, to be matched against tomorrow's.
build/engine/engine.so: $(ENGINE_SOURCES) $(ENGINE_HEADERS)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(BASE_FLAGS) -shared -fPIC -fno-semantic-interposition -Wl,-Bsymbolic \
	    -o $@ $(ENGINE_SOURCES)
