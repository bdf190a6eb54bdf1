# make puzzle-set    write common/study/puzzle_set.c anew, from the engine's own games

PUZZLE_RULES := gomoku=84 renju=28 connect4=14

.PHONY: puzzle-set

build/find-puzzles: build/obj/tools/puzzles/find.o build/obj/tools/engine/tool.o build/obj/common.a
	$(Q)$(CC) $(HARDEN_LINK) -o $@ $^ $(call libs,libutf8proc)

puzzle-set: build/find-puzzles
	$< $(PUZZLE_RULES) >build/puzzle_set.c
	mv build/puzzle_set.c common/study/puzzle_set.c
