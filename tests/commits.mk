# The programs of another commit: in build/commits/HASH/ for `make bench AGAINST=COMMIT`, and in
# build/releases/HASH/ for the tests of earlier releases. A commit never changes, so they are built once.

# $(call commit_hash,NAME): the full hash, or nothing if this copy has no such history.
commit_hash = $(shell git rev-parse --quiet --verify '$(1)^{commit}' 2>/dev/null)

# $(call build_commit,VARIABLES FOR ITS MAKE)
define build_commit
@echo "build commit $*"
$(Q)rm -rf $(@D) && mkdir -p $(@D)/tree && git archive $* | tar -x -C $(@D)/tree
+$(Q)$(MAKE) -C $(@D)/tree $(1) build/inarow build/inarowd >/dev/null
$(Q)mv $(@D)/tree/build/inarow $(@D)/tree/build/inarowd $(@D) && rm -rf $(@D)/tree
endef

build/commits/%/inarowd: | libraries
	$(call build_commit)

# The tests need no speed, and this halves the time to compile.
build/releases/%/inarowd: | libraries
	$(call build_commit,CFLAGS=-O0 HARDEN=-fPIE)
