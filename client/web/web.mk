# The page: WEB_FILES lists what the server embeds. `make WASM=no` leaves the WebAssembly out.

WASM_CC ?= clang
WASM_TARGET := --target=wasm32-wasi -mexec-model=reactor

ifndef WASM
WASM := $(shell $(WASM_CC) $(WASM_TARGET) -include stdio.h -x c -o - /dev/null >/dev/null 2>&1 && \
                echo yes || echo no)
endif

WASM_NAMES := referee engine records analysis
WASM_MODULES := $(if $(filter yes,$(WASM)),$(WASM_NAMES:%=build/web/%.wasm))
WEB_LANGUAGES := $(sort $(basename $(notdir $(wildcard client/web/lang/*.js))))
WEB_SOURCES := $(sort $(shell find client/web -name '*.js' -o -name '*.css'))
WEB_FILES := build/web/index.html build/web/built.js $(WASM_MODULES) \
             $(WEB_SOURCES:client/%=build/%) client/web/icon.svg

$(WEB_SOURCES:client/%=build/%): build/%: client/% client/web/strip.awk
	@mkdir -p $(@D)
	$(Q)awk -f client/web/strip.awk $< >$@

# Fetched side by side, as the browser would otherwise find them one import after another.
FIRST_MODULES := built.js lang/en.js device/saved.js game/picture.js game/wood.js \
                 $(addprefix screens/,home.js parts.js) \
                 $(patsubst client/web/%,%,$(sort $(wildcard client/web/model/*.js client/web/ui/*.js)))

build/web/index.html: client/web/index.html client/web/web.mk $(wildcard client/web/*/*.js)
	@mkdir -p $(@D)
	$(Q)sed 's|^</head>|$(FIRST_MODULES:%=<link rel="modulepreload" href="%">\n)&|' $< >$@

build/web-catalogue: build/obj/client/web/catalogue.o build/obj/common.a
	$(Q)$(CC) $(HARDEN_LINK) $(LDFLAGS) -o $@ $^

# What the page must know of this build. It is rewritten only when that changes.
build/web/built.js: build/web-catalogue libraries
	@mkdir -p $(@D)
	@[ $(WASM) = yes ] || echo "Without the WebAssembly toolchain, the page leaves out play on" \
	    "one device, and study; online play works. 'make deps' installs the toolchain." >&2
	$(Q){ $< && echo "export const LANGUAGES = [$(WEB_LANGUAGES:%='%',)];" && \
	    echo "export const HAS_WASM = Boolean($(words $(WASM_MODULES)));"; } >$@.new
	$(Q)if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

WASM_FLAGS := --target=wasm32-wasi -std=c11 -D_GNU_SOURCE -I. -Iclient/web/wasm/include \
              -O2 -DNDEBUG -mbulk-memory
WASM_SHARED := client/web/wasm/exchange.c $(call sources,common/rules common/match) \
               $(addprefix common/base/,alloc.c keyword.c number.c problem.c text.c) \
               $(filter-out %/address.c %/name.c,$(call sources,common/wire))
WASM_RECORD := $(filter-out %/charset.c %/xml.c,$(call sources,common/record))
WASM_REFEREE := client/web/wasm/referee.c $(WASM_RECORD)
WASM_SEARCH := common/base/monotonic.c $(call sources,common/engine)
WASM_ENGINE := client/web/wasm/engine.c $(WASM_SEARCH)
WASM_STUDY := client/web/wasm/study/command.c client/web/wasm/study/game_text.c
WASM_RECORDS := $(addprefix client/web/wasm/study/,charset.c file.c position.c records.c xml.c) \
                $(WASM_STUDY) $(WASM_RECORD) $(WASM_SEARCH) common/study/set_up.c \
                common/net/percent.c
WASM_ANALYSIS := client/web/wasm/study/analysis.c $(WASM_STUDY) $(WASM_SEARCH) \
                 $(call sources,common/study)

# Only the engine needs SIMD, so two people can play in a browser that lacks it.
build/wasm/obj/common/engine/%.o: WASM_FLAGS += -msimd128

build/wasm/obj/%.o: %.c | libraries
	@mkdir -p $(@D)
	@echo "cc $@"
	$(Q)$(WASM_CC) $(WASM_FLAGS) $(WARNINGS) -MMD -MP -c -o $@ $<

build/web/referee.wasm: $(WASM_REFEREE:%.c=build/wasm/obj/%.o)
build/web/engine.wasm: $(WASM_ENGINE:%.c=build/wasm/obj/%.o)
build/web/records.wasm: $(WASM_RECORDS:%.c=build/wasm/obj/%.o)
build/web/analysis.wasm: $(WASM_ANALYSIS:%.c=build/wasm/obj/%.o)
$(WASM_NAMES:%=build/web/%.wasm): $(WASM_SHARED:%.c=build/wasm/obj/%.o)
	@mkdir -p $(@D)
	$(Q)$(WASM_CC) $(WASM_TARGET) -o $@ $^ -Wl,--export=exchange_input,--export=exchange_run \
	    -Wl,--strip-all,--stack-first,-z,stack-size=2097152
