# make bench          measure inarowd against a bare relay, Redis and NATS (about 20 minutes)
#   ROWS='cpu memory'     only these of: cpu syscalls memory latency neighbours handshakes
#                         watchers tournament stored slow soak
#   SERVERS=inarowd       only these of: relay inarowd redis nats
#   RUNS=3                runs of each row, in place of its own number
#   SOAK_SECONDS=60       in place of 600
#   INAROWD=PATH          another build of the server, in place of this one
#   AGAINST=COMMIT|PATH   another build beside this one, in turns, with the ratio of the two
# make bench-smoke    every row at a tiny size, under the sanitizers, to show that they still work
# make deps-bench     install Redis, NATS and perf

BENCH_PACKAGES := redis-server nats-server linux-perf
BENCH_SOURCES := $(filter-out %/relay.c,$(call sources,tools/bench))
INAROWD ?= build/inarowd

ifdef AGAINST
BASELINE := $(or $(patsubst %,build/commits/%/inarowd,$(call commit_hash,$(AGAINST))),\
                 $(wildcard $(AGAINST)),$(error AGAINST=$(AGAINST) is neither a commit nor a file))
endif

.PHONY: bench bench-smoke deps-bench

build/bench-server: $(BENCH_SOURCES:%.c=build/obj/%.o) build/obj/server.a build/obj/common.a
build/bench-relay: build/obj/tools/bench/relay.o build/obj/common.a
build/bench-server build/bench-relay:
	$(Q)$(CC) $(HARDEN_LINK) $(LDFLAGS) -o $@ $^ $(call libs,$(SERVER_MODULES))

build/san/bench-server: $(BENCH_SOURCES:%.c=build/san/obj/%.o) build/san/obj/server.a \
                        build/san/obj/common.a
	$(Q)$(CC) $(SANITIZE) -o $@ $^ $(call libs,$(SERVER_MODULES))

bench: build/bench-server build/bench-relay $(INAROWD) $(BASELINE)
	@$< --inarowd $(INAROWD) --relay build/bench-relay --folder build/bench-data \
	    $(BASELINE:%=--baseline %) $(SERVERS:%=--server %) $(RUNS:%=--runs %) \
	    $(SOAK_SECONDS:%=--soak-seconds %) $(ROWS)

bench-smoke: build/san/bench-server build/bench-relay build/san/inarowd $(BASELINE)
	@$< --inarowd build/san/inarowd --relay build/bench-relay --folder build/san/bench-data \
	    --smoke --baseline $(or $(BASELINE),build/san/inarowd) --server relay --server inarowd $(ROWS)

deps-bench: deps
	@.ci/deps install $(BENCH_PACKAGES)
