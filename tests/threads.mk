# make test-threads    the system tests, with the programs under ThreadSanitizer; takes ONLY too

$(eval $(call flavour,build/tsan,$$(CC) -O1 -g1 -fsanitize=thread))

RACES := build/tsan/races
TSAN_SETTINGS := halt_on_error=1:log_path='$(CURDIR)/$(RACES)/report'
TSAN_SETTINGS := $(TSAN_SETTINGS):suppressions='$(CURDIR)/tests/support/tsan-suppressions.txt'

.PHONY: test-threads

# These suites test the Makefile, the documents or programs with one thread.
test-threads: ONLY ?= !(@(convert|deps|includes|manual)/*)

# Reports go to files, so that one counts even if its test doesn't look at how the program ended.
# setarch: gcc 12's ThreadSanitizer can't start where addresses are as random as new kernels make them.
test-threads: build/san/test-system $(PROGRAMS:%=build/tsan/%) $(RELEASES)
	@rm -rf $(RACES) && mkdir $(RACES)
	@PROGRAMS_FOLDER=build/tsan TSAN_OPTIONS="$(TSAN_SETTINGS)" \
	    $$(setarch -R true 2>/dev/null && echo setarch -R) env $(call run_tests,system); status=$$?; \
	    if [ -n "$$(ls $(RACES))" ]; then cat $(RACES)/*; exit 1; fi; exit $$status
