# make fuzz                          every libFuzzer target, a few seconds each
# make fuzz-record FUZZ_SECONDS=600  one of them, for longer
#
# A target is tests/fuzz/NAME.c, with its first inputs in tests/fuzz/seeds/NAME/ and, if it has
# one, its dictionary in tests/fuzz/NAME.dict. What it finds is kept under build/fuzz/.

DEV_PACKAGES += clang libclang-rt-dev

FUZZ_SECONDS ?= 5
FUZZ_TARGETS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))

# Tracing every comparison took most of the time. It finds little in lines of text, whose words come
# from the dictionaries and from libFuzzer's watch on strcmp(), so only game files keep it.
FUZZ_FLAGS := $(SANITIZE) -O2 -g1 -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth
$(eval $(call flavour,build/fuzz,clang $$(FUZZ_FLAGS)))
build/fuzz/obj/common/record/%.o: EXTRA_FLAGS := -fsanitize-coverage=trace-cmp

build/fuzz/fuzz-commands: $(patsubst %.c,build/fuzz/obj/%.o,$(call sources,tests/fake)) \
                          build/fuzz/obj/server.a
build/fuzz/fuzz-events build/fuzz/fuzz-gomocup build/fuzz/fuzz-saved: build/fuzz/obj/client.a
build/fuzz/fuzz-pbrain: $(patsubst %.c,build/fuzz/obj/%.o,$(filter-out %/main.c,$(PBRAIN_SOURCES)))
build/fuzz/fuzz-frames build/fuzz/fuzz-request: build/fuzz/obj/server.a
build/fuzz/fuzz-%: build/fuzz/obj/tests/fuzz/%.o build/fuzz/obj/common.a
	$(Q)clang $(SANITIZE) -fsanitize=fuzzer -o $@ $(filter %.o,$^) \
	    $(filter-out %/common.a,$(filter %.a,$^)) build/fuzz/obj/common.a $(call libs,$(MODULES))

.PHONY: fuzz fuzz-programs $(FUZZ_TARGETS:%=fuzz-%)

fuzz: $(FUZZ_TARGETS:%=fuzz-%)
fuzz-programs: $(FUZZ_TARGETS:%=build/fuzz/fuzz-%)

# Keeping a stack for each allocation, and much freed memory, is slow. To see the stacks,
# run the target by hand on the input that it saved.
FUZZ_ENVIRONMENT := ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=8 \
                    TMPDIR='$(CURDIR)/build/fuzz'

# Its inputs reach so much code that libFuzzer's list of the rare parts must be kept short.
fuzz-commands: FUZZ_OPTIONS := -entropic_feature_frequency_threshold=16

# The bridge tells its user of each quirk.
fuzz-gomocup: FUZZ_OPTIONS := -close_fd_mask=2

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: build/fuzz/fuzz-%
	@mkdir -p build/fuzz/corpus/$*
	@$(FUZZ_ENVIRONMENT) $< $(FUZZ_OPTIONS) -seed=1 -max_total_time=$(FUZZ_SECONDS) -timeout=25 \
	    -artifact_prefix=build/fuzz/$*- \
	    $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) build/fuzz/corpus/$* \
	    tests/fuzz/seeds/$* >build/fuzz/$*.log 2>&1 || { tail -n 60 build/fuzz/$*.log; exit 1; }
	@echo "fuzz $*: $$(tail -n 1 build/fuzz/$*.log)"
