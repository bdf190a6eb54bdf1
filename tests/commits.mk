# build/commits/HASH/ holds the programs of another commit, for the tests of earlier releases and
# for `make bench AGAINST=COMMIT`. A commit never changes, so they are built once.

# $(call commit_hash,NAME): the full hash, or nothing if this copy has no such history.
commit_hash = $(shell git rev-parse --quiet --verify '$(1)^{commit}' 2>/dev/null)

build/commits/%/inarowd: | libraries
	@echo "build commit $*"
	$(Q)rm -rf $(@D) && mkdir -p $(@D)/tree && git archive $* | tar -x -C $(@D)/tree
	$(Q)$(MAKE) -C $(@D)/tree build/inarow build/inarowd >/dev/null
	$(Q)mv $(@D)/tree/build/inarow $(@D)/tree/build/inarowd $(@D) && rm -rf $(@D)/tree
