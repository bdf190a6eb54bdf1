# make bench-renju    search for the boards on which renju's fouls cost most (minutes)

RENJU_ROUNDS ?= 200

.PHONY: bench-renju

build/bench-renju: build/obj/tools/renju/cost.o build/obj/common.a
	$(Q)$(CC) $(HARDEN_LINK) $(LDFLAGS) -o $@ $^

bench-renju: build/bench-renju
	@$< 15 $(RENJU_ROUNDS) && $< 26 $(RENJU_ROUNDS)
