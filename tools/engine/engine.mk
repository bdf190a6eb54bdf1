# make engine-tools    build the tools that docs/engine.md describes, into build/engine/
# make build/engine/released.so    the released engine, for `match`; it needs git's history

ENGINE_TOOLS := $(addprefix build/engine/,match tune measure ladder columns book)
ENGINE_BASE := $(addprefix common/base/,alloc.c keyword.c number.c text.c)
ENGINE_SOURCES := $(filter-out %/task.c %/time_limits.c,$(call sources,common/engine common/rules)) \
                  $(ENGINE_BASE)
ENGINE_HEADERS := build/weights.h $(shell find common/engine common/rules tools/engine -name '*.h')
TRAINER_OBJECTS := $(addprefix obj/tools/engine/,example.o learner.o model.o)

.PHONY: engine-tools

engine-tools: $(ENGINE_TOOLS) build/engine/selfplay build/engine/engine.so

# Every way of building waits for `libraries`, so each finds the weights there.
libraries: build/weights.h
build/weights.h: common/engine/five/weights.bin tools/engine/embed.sh
	@mkdir -p $(@D)
	$(Q)sh tools/engine/embed.sh $< >$@

# Whichever of these the compiler knows. Wide vectors about double the trainer's speed.
TRAINER_FLAGS = -O3 -ffast-math $(foreach flag,-march=native -mprefer-vector-width=512,\
                    $(shell $(CC) -Werror $(flag) -fsyntax-only -x c /dev/null 2>/dev/null && echo $(flag)))
build/obj/tools/engine/model.o build/obj/tools/engine/learner.o: EXTRA_FLAGS = $(TRAINER_FLAGS)

build/san/test-common: $(TRAINER_OBJECTS:%=build/san/%)
build/engine/match: build/obj/tools/engine/player.o
build/engine/tune: $(TRAINER_OBJECTS:%=build/%) $(addprefix build/obj/tools/engine/,samples.o weights_file.o)
$(ENGINE_TOOLS): build/engine/%: build/obj/tools/engine/%.o \
                 build/obj/tools/engine/tool.o build/obj/common.a
	@mkdir -p $(@D)
	$(Q)$(CC) $(HARDEN_LINK) -o $@ $(filter %.o,$^) build/obj/common.a -lm -ldl -pthread

# It has an engine of its own, whose constants are variables that it finds by name.
build/engine/selfplay: $(addprefix tools/engine/,selfplay.c knobs.c samples.c tool.c) \
                       common/match/level.c $(ENGINE_SOURCES) $(ENGINE_HEADERS)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(BASE_FLAGS) -DTUNABLE='__attribute__((weak))' \
	    -rdynamic -o $@ $(filter %.c,$^) -lm -ldl

PLAYER_FLAGS = $(CFLAGS) -shared -fPIC -fno-semantic-interposition -Wl,-Bsymbolic,-z,defs

# A copy of this file keeps today's engine, to be matched against tomorrow's.
build/engine/engine.so: tools/engine/player.c $(ENGINE_SOURCES) $(ENGINE_HEADERS)
	@mkdir -p $(@D)
	$(Q)$(CC) $(PLAYER_FLAGS) $(BASE_FLAGS) -o $@ $(filter %.c,$^) -lm

build/engine/released.so: tools/engine/player.c tools/engine/player.h
	$(Q)rm -rf $@.source && mkdir -p $@.source
	$(Q)git archive 35d874f common | tar -x -C $@.source
	$(Q)$(CC) $(PLAYER_FLAGS) -I$@.source $(LANGUAGE_FLAGS) -o $@ $< $(ENGINE_BASE:%=$@.source/%) \
	    $$(find $@.source/common/engine $@.source/common/rules -name '*.c')
