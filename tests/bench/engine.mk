include tests/bench/engine/engine.mk
