# make deps-proxies    install nginx and Caddy, so that the tests try the recipes of docs/hosting.md.
#                      They are no part of `make deps`, since Debian starts both as services.

TEST_PACKAGES += curl zbar-tools

.PHONY: deps-proxies

deps-proxies:
	@.ci/deps install nginx-light caddy
