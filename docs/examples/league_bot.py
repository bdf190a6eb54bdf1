"""usage: python3 league_bot.py NAME TOURNAMENT

Enters a tournament, and takes the cell that makes or blocks the longest line.
Its input and output are the server's.
"""

import sys

Cell = tuple[int, int]
Board = dict[Cell, str]


def read_board(rows: str) -> Board:
    return {
        (col, row): stone
        for row, stones in enumerate(reversed(rows.split("/")), start=1)
        for col, stone in enumerate(stones)
    }


def longest_line(board: Board, cell: Cell, stone: str) -> int:
    def run(right: int, up: int) -> int:
        length = 1
        while board.get((cell[0] + length * right, cell[1] + length * up)) == stone:
            length += 1
        return length - 1

    directions = (1, 0), (0, 1), (1, 1), (1, -1)
    return max(run(right, up) + 1 + run(-right, -up) for right, up in directions)


def choose(board: Board, own: str) -> str:
    def worth(cell: Cell) -> int:
        return max(2 * longest_line(board, cell, stone) + (stone == own) for stone in "ox")

    col, row = max((cell for cell in board if board[cell] == "."), key=worth)
    return f"{chr(ord('a') + col)}{row}"


def main(name: str, tournament: str) -> None:
    print("view line", f"name {name}", f"join {tournament}", sep="\n", flush=True)
    board: Board = {}
    own = "o"
    for line in sys.stdin:
        event, *words = line.split()
        if event == "start":
            own = "o" if "you=o" in words else "x"
        elif event == "board":
            board = read_board(words[2])
        elif event == "turn":
            print(f"move {choose(board, own)} game={words[0]}", flush=True)
        elif event == "err":
            sys.stderr.write(line)
        elif event in ("finished", "dropped"):
            print("quit", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
