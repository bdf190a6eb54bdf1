# make deps-tunnel    install sshd, so that the tests try the `ssh -R` of docs/hosting.md. It is no
#                     part of `make deps`, since Debian starts it as a service.

# Of miniupnpd, the program alone: its service is in another package.
TEST_PACKAGES += miniupnpd-nftables nftables miniupnpc

.PHONY: deps-tunnel

deps-tunnel:
	@.ci/deps install openssh-server openssh-client
