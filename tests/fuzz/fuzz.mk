# make fuzz                          every libFuzzer target, a few seconds each
# make fuzz-record FUZZ_SECONDS=600  one of them, for longer
#
# A target is tests/fuzz/NAME.c, with its first inputs in tests/fuzz/seeds/NAME/ and, if it has
# one, its dictionary in tests/fuzz/NAME.dict. What it finds is kept under build/fuzz/.

DEV_PACKAGES += clang libclang-rt-dev

FUZZ_SECONDS ?= 5
FUZZ_TARGETS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))

$(eval $(call flavour,build/fuzz,clang $$(SANITIZE) -fsanitize=fuzzer-no-link))

build/fuzz/fuzz-commands: $(patsubst %.c,build/fuzz/obj/%.o,$(call sources,tests/fake)) \
                          build/fuzz/obj/server.a
build/fuzz/fuzz-events: build/fuzz/obj/client.a
build/fuzz/fuzz-%: build/fuzz/obj/tests/fuzz/%.o build/fuzz/obj/common.a
	$(Q)clang $(SANITIZE) -fsanitize=fuzzer -o $@ $(filter %.o,$^) \
	    $(filter-out %/common.a,$(filter %.a,$^)) build/fuzz/obj/common.a $(call libs,$(MODULES))

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz-%)

fuzz: $(FUZZ_TARGETS:%=fuzz-%)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: build/fuzz/fuzz-%
	@mkdir -p build/fuzz/corpus/$*
	@$< -seed=1 -max_total_time=$(FUZZ_SECONDS) -timeout=25 -artifact_prefix=build/fuzz/$*- \
	    $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) build/fuzz/corpus/$* \
	    tests/fuzz/seeds/$* >build/fuzz/$*.log 2>&1 || { tail -n 60 build/fuzz/$*.log; exit 1; }
	@echo "fuzz $*: $$(tail -n 1 build/fuzz/$*.log)"
