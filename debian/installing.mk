# make install     the programs, manuals and bash completion, under PREFIX (and DESTDIR)
# make uninstall   remove those again; games, keys and settings stay
# make dist        build/inarow-VERSION.tar.gz
# make deb         build/inarow_VERSION_ARCH.deb; `make deps-deb` installs what that needs

PACKAGES += scdoc
TEST_PACKAGES += bash-completion
DEB_PACKAGES := build-essential debhelper adduser git

PREFIX ?= /usr/local
MAN_PAGES := $(notdir $(basename $(wildcard docs/man/*.scd)))
DOCUMENTS := $(wildcard README.md protocol.md docs/*.md docs/*.webp docs/examples/*)
COMPLETED := inarow inarowd pbrain-inarow

# $(call installed,PATH): quoted for the shell, which then can't expand the ~ of PREFIX=~/.local.
installed = "$(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))/$(1)"
man_path = $(call installed,share/man/man$(subst .,,$(suffix $(1)))/$(1))
completion_path = $(call installed,share/bash-completion/completions/$(1))
document_path = $(call installed,share/doc/inarow/$(1))

define newline


endef

.PHONY: install uninstall dist deb deps-deb

# The manuals are made on the way, so that `make && sudo make install` leaves root nothing in build/.
install: all
	@command -v scdoc >/dev/null || { echo "Missing: scdoc. 'make deps' installs it." >&2; exit 1; }
	install -D -m 755 -t $(call installed,bin) $(PROGRAMS:%=build/%)
	$(foreach page,$(MAN_PAGES),$(Q)roff=$$(scdoc <docs/man/$(page).scd) && \
	    printf '%s\n' "$$roff" | install -D -m 644 /dev/stdin $(call man_path,$(page))$(newline))
	$(foreach name,$(COMPLETED),\
	    $(Q)install -D -m 644 docs/completion/inarow.bash $(call completion_path,$(name))$(newline))
	$(foreach file,$(DOCUMENTS),$(Q)install -D -m 644 $(file) $(call document_path,$(file))$(newline))

uninstall:
	rm -f $(foreach program,$(PROGRAMS),$(call installed,bin/$(program)))
	$(Q)rm -f $(foreach page,$(MAN_PAGES),$(call man_path,$(page))) \
	    $(foreach name,$(COMPLETED),$(call completion_path,$(name)))
	$(Q)rm -rf $(call document_path,)

DIST := inarow-$(VERSION)

# In a checkout only what git tracks goes in, so a key that was left lying about does not.
list_sources = if [ -e .git ]; then git ls-files -z; \
               else find . \( -path ./build -o -name node_modules \) -prune -o -type f -printf '%P\0' | LC_ALL=C sort -z; fi

dist:
	@mkdir -p build
	$(Q)($(list_sources)) >build/$(DIST).files
	$(Q)tar -czf build/$(DIST).tar.gz --null -T build/$(DIST).files --transform 's|^|$(DIST)/|S' \
	    --owner=0 --group=0 --numeric-owner --mode=go=rX
	@rm build/$(DIST).files
	@echo build/$(DIST).tar.gz

deps-deb: deps
	@.ci/deps install $(DEB_PACKAGES)

# Built from the tarball, as Debian's tools clean the tree and write beside it.
deb: dist | libraries
	@command -v dh >/dev/null || { echo "Missing: debhelper. 'make deps-deb' installs it." >&2; exit 1; }
	@[ "$$(dpkg-parsechangelog -S Version)" = $(VERSION) ] || \
	    { echo "debian/changelog has no entry for $(VERSION)." >&2; exit 1; }
	$(Q)rm -rf build/deb && mkdir build/deb && tar -xzf build/$(DIST).tar.gz -C build/deb
	$(Q)cd build/deb/$(DIST) && env -u MAKEFLAGS -u MAKELEVEL -u MFLAGS dpkg-buildpackage -b -us -uc
	@cp build/deb/inarow_$(VERSION)_*.deb build/
	@ls build/inarow_$(VERSION)_*.deb
