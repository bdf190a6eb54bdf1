# make bench          measure inarowd against bare relays and other servers (about 25 minutes)
#   ROWS='cpu memory'     only these of: cpu calm syscalls memory websocket latency neighbours
#                         handshakes restart watchers tournament stored slow soak
#   SERVERS=inarowd       only these of: relay inarowd redis nats plain wslay nchan ws
#   RUNS=3                runs of each row, in place of its own number
#   SOAK_SECONDS=60       in place of 600
#   INAROWD=PATH          another build of the server, in place of this one
#   AGAINST=COMMIT|PATH   another build beside this one, in turns, with the ratio of the two
# make bench-smoke    every row at a tiny size, under the sanitizers, to show that they still work
# make deps-bench     install Redis, NATS, Node's ws and perf, and unpack nginx with nchan

BENCH_PACKAGES := redis-server nats-server linux-perf node-ws
NGINX_FOLDER := build/nginx
BENCH_SOURCES := $(filter-out %/relay.c,$(call sources,tools/bench))
INAROWD ?= build/inarowd

ifdef AGAINST
BASELINE := $(or $(patsubst %,build/commits/%/inarowd,$(call commit_hash,$(AGAINST))),\
                 $(wildcard $(AGAINST)),$(error AGAINST=$(AGAINST) is neither a commit nor a file))
endif

RUN_BENCH = PATH="$(CURDIR)/$(NGINX_FOLDER)/usr/sbin:$$PATH" $< --relay build/bench-relay \
            --ws-script tools/bench/ws-relay.cjs $(SERVERS:%=--server %)

.PHONY: bench bench-smoke deps-bench

build/bench-server: $(BENCH_SOURCES:%.c=build/obj/%.o) build/obj/server.a build/obj/common.a
build/bench-relay: build/obj/tools/bench/relay.o build/obj/tools/bench/framer.o build/obj/server.a \
                   build/obj/common.a
build/bench-server build/bench-relay:
	$(Q)$(CC) $(HARDEN_LINK) $(LDFLAGS) -o $@ $^ $(call libs,$(SERVER_MODULES))

build/san/bench-server: $(BENCH_SOURCES:%.c=build/san/obj/%.o) build/san/obj/server.a \
                        build/san/obj/common.a
	$(Q)$(CC) $(SANITIZE) -o $@ $^ $(call libs,$(SERVER_MODULES))

bench: build/bench-server build/bench-relay $(INAROWD) $(BASELINE)
	@$(RUN_BENCH) --inarowd $(INAROWD) --folder build/bench-data \
	    $(BASELINE:%=--baseline %) $(RUNS:%=--runs %) \
	    $(SOAK_SECONDS:%=--soak-seconds %) $(ROWS)

bench-smoke: build/san/bench-server build/bench-relay build/san/inarowd $(BASELINE)
	@$(RUN_BENCH) --inarowd build/san/inarowd --folder build/san/bench-data \
	    --smoke --baseline $(or $(BASELINE),build/san/inarowd) \
	    $(addprefix --server ,inarowd relay plain wslay) $(ROWS)

deps-bench: deps $(NGINX_FOLDER)/usr/sbin/nginx
	@.ci/deps install $(BENCH_PACKAGES)

# Installing nginx would start a web server on port 80, now and at every boot. So it is only
# unpacked, and given the one empty folder of the system's that nchan insists on.
$(NGINX_FOLDER)/usr/sbin/nginx: | deps
	@mkdir -p $(NGINX_FOLDER) && cd $(NGINX_FOLDER) && rm -f ./*.deb && \
	    apt-get download -qq libnginx-mod-nchan nginx && \
	    (for package in ./*.deb; do dpkg-deb -x "$$package" . || exit; done) && \
	    { [ -d /var/lib/nginx/body ] || $$([ "$$(id -u)" = 0 ] || echo sudo) mkdir -p /var/lib/nginx/body; } || \
	    echo "Could not fetch nginx and nchan, so the benchmark will leave them out." >&2
