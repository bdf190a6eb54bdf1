# make test-install   install the last commit into a scratch prefix and as a package, and play
# make lint-deb       lintian and systemd-analyze on the package; needs those two

.PHONY: test-install lint-deb

test-install:
	@env -u MAKEFLAGS -u MAKELEVEL -u MFLAGS sh tests/install/check.sh

lint-deb: deb
	lintian --fail-on error,warning build/deb/*.changes
	systemd-analyze security --offline=true --threshold=20 --no-pager \
	    build/deb/$(DIST)/debian/inarow/lib/systemd/system/inarowd.service
