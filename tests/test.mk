# make test            every test program
# make test-common     one of them: common, server, client or system
# make test-system ONLY='match/*'    some of its tests

# ncat is for the README's examples too.
PACKAGES += ncat
TEST_PACKAGES += libcriterion-dev libvterm-dev socat openssl iproute2 ncurses-base git python3

TEST_PROGRAMS := $(foreach p,common server client,$(if $(wildcard tests/unit/$(p)/*.c),$(p))) $(if $(wildcard tests/system/*.c),system)
test_objects = $(patsubst %.c,build/san/obj/%.o,$(call sources,$(1)))

build/san/obj/support.a: $(call test_objects,tests/support)
	$(Q)mkdir -p $(@D) && rm -f $@ && $(AR) qcs $@ $^

build/san/test-common: $(call test_objects,tests/unit/common) build/san/obj/support.a
build/san/test-server: $(call test_objects,tests/unit/server tests/fake) build/san/obj/support.a \
                       build/san/obj/server.a
build/san/test-client: $(call test_objects,tests/unit/client) build/san/obj/support.a \
                       build/san/obj/client.a
build/san/test-system: $(call test_objects,tests/system) build/san/obj/support.a
build/san/test-%: build/san/obj/common.a
	$(Q)$(CC) $(SANITIZE) -o $@ $(filter-out $<,$^) $< $(call libs,$(MODULES) criterion vterm)

# Criterion counts a leaking test as passed; only these options and the exit status catch it.
TEST_ENVIRONMENT := ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
TEST_JOBS ?= 4
run_tests = $(TEST_ENVIRONMENT) $(if $(CRASHES),,timeout 480) build/san/test-$(1) --jobs $(TEST_JOBS) \
            $(if $(ONLY),--filter '$(ONLY)')

.PHONY: test test-libraries $(TEST_PROGRAMS:%=test-%)

# tests/fake shares a database in memory between connections, which older SQLite can't.
test-libraries: libraries
	@.ci/deps check criterion vterm
	@.ci/deps versions sqlite3=3.36

$(call test_objects,tests/support tests/unit tests/system): | test-libraries

RELEASES := $(foreach commit,$(shell grep '^[0-9a-f]' tests/system/releases.txt),\
                $(patsubst %,build/releases/%/inarowd,$(call commit_hash,$(commit))))

test: $(TEST_PROGRAMS:%=build/san/test-%) $(PROGRAMS:%=build/san/%) $(RELEASES)
	@$(foreach program,$(TEST_PROGRAMS),echo 'tests: $(program)' && $(call run_tests,$(program)) &&) true
	@echo 'tests: web' && $(run_web_tests)

test-system: $(PROGRAMS:%=build/san/%) $(RELEASES)
$(TEST_PROGRAMS:%=test-%): test-%: build/san/test-%
	@$(call run_tests,$*)
