# make lint      formatting, clang-tidy, the compiler's warnings as errors, and shellcheck
# make lint-includes    no circles or wrong-way arrows among the #includes
# make format    reformat the code in place

DEV_PACKAGES += clang-format clang-tidy shellcheck flake8 mypy

C_FILES := $(sort $(shell find common server client tests tools -name node_modules -prune -o \
               -name '*.[ch]' -print))
SHELL_FILES := $(sort $(wildcard .ci/*) $(shell find common server client tests tools docs debian \
                   -name node_modules -prune -o -regex '.*\.\(sh\|bash\|postinst\|prerm\)' -print))

.PHONY: lint lint-c lint-shell lint-format lint-includes format

lint: lint-includes lint-format lint-c
lint-c: $(patsubst %.c,build/lint/obj/%.ok,$(filter %.c,$(C_FILES)))

lint-format: | libraries
	@clang-format --dry-run --Werror $(C_FILES)

lint: lint-shell
lint-shell:
	@shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_FILES)

.PHONY: lint-python
lint: lint-python
lint-python:
	@flake8 --max-line-length 100 docs/examples
	@mypy --strict --no-error-summary --cache-dir /dev/null docs/examples

lint-includes:
	@awk -f tools/lint/includes.awk $(filter common/% server/% client/%,$(C_FILES))

# Criterion's macros don't survive -Wconversion, so tests are held to the other warnings only.
build/lint/obj/tests/%.ok: EXTRA_FLAGS := -Wno-conversion

# The .d file is put in place whole, as the Makefile's are.
build/lint/obj/%.ok: %.c .clang-tidy | libraries
	@mkdir -p $(@D)
	@echo "lint $<"
	$(Q)$(CC) $(BASE_FLAGS) $(WARNINGS) $(EXTRA_FLAGS) -Werror -fsyntax-only \
	    -MMD -MP -MF $@.new -MT $@ $<
	$(Q)clang-tidy --quiet $< -- $(BASE_FLAGS) -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=10000
	@mv $@.new $(@:.ok=.d) && touch $@

format:
	clang-format -i $(C_FILES)
