"""Checks a second on levels of 32 x 32 cells with three keys, beside a plain breadth-first search in Python.

Install the package, then run: python python/benchmark.py
"""

import os
import random
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import numpy

import latchkey

SIDE, BAND, SCATTERED = 32, 8, 150
LEVELS, ROUNDS = 10_000, 5
GLYPHS = ".#@>abcABC"
NUMBERED: dict[int, Any] = {
    **dict(enumerate(GLYPHS[:4])),
    **{4 + i: {"gives": colour} for i, colour in enumerate(["red", "green", "blue"])},
    **{7 + i: {"needs": colour} for i, colour in enumerate(["red", "green", "blue"])},
}


def draw(rng: random.Random) -> list[str]:
    """Three bands of scattered walls, each with the key to the door below it, as in Go's BenchmarkGenerator."""
    cells = [["."] * SIDE for _ in range(SIDE)]
    for _ in range(SCATTERED):
        cells[rng.randrange(SIDE)][rng.randrange(SIDE)] = "#"
    for i, key in enumerate("abc"):
        wall, door = BAND * (i + 1), rng.randrange(SIDE)
        cells[wall] = ["#"] * SIDE
        cells[wall - 1][door], cells[wall][door], cells[wall + 1][door] = ".", key.upper(), "."
        cells[wall - 2 - rng.randrange(BAND - 4)][rng.randrange(SIDE)] = key
    cells[0][rng.randrange(SIDE)], cells[-1][rng.randrange(SIDE)] = "@", ">"
    return ["".join(row) for row in cells]


def plain_search(rows: Sequence[str]) -> bool:
    """Whether the exit can be reached, by a search over a cell and the keys held. It looks for no soft-lock."""
    start = (rows[0].index("@"), 0, 0)
    seen, queue = {start}, deque([start])
    while queue:
        x, y, held = queue.popleft()
        for nx, ny in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if not (0 <= nx < SIDE and 0 <= ny < SIDE) or (glyph := rows[ny][nx]) == "#":
                continue
            if glyph == ">":
                return True
            if glyph in "ABC" and not held & 1 << "ABC".index(glyph):
                continue
            state = (nx, ny, held | 1 << "abc".index(glyph) if glyph in "abc" else held)
            if state not in seen:
                seen.add(state)
                queue.append(state)
    return False


def cpu_seconds() -> float:
    """The time used by Python and its engines, which is known once they have ended."""
    latchkey.close()
    return sum(os.times()[:4])


def measure(name: str, run: Callable[[], list[bool]], expected: list[bool]) -> None:
    wall, cpu = [], []
    for _ in range(ROUNDS):
        used, began = cpu_seconds(), time.perf_counter()
        verdicts = run()
        wall.append(len(verdicts) / (time.perf_counter() - began))
        cpu.append(len(verdicts) / (cpu_seconds() - used))
        if verdicts != expected[: len(verdicts)]:
            raise SystemExit(f"{name}: the verdicts are not those of the plain search")
    print(f"{name:32}{max(wall):10,.0f}{max(cpu):16,.0f}")


def main() -> None:
    rng = random.Random(1)
    levels = [draw(rng) for _ in range(LEVELS)]
    arrays = [numpy.array([[GLYPHS.index(glyph) for glyph in row] for row in rows]) for rows in levels]
    expected = [plain_search(rows) for rows in levels]
    print(f"{LEVELS:,} levels, {sum(expected):,} winnable; {os.cpu_count()} cores; the best of {ROUNDS} rounds")
    print(f"{'':32}{'a second':>10}{'a CPU second':>16}")
    runs: dict[str, Callable[[], list[bool]]] = {
        "plain search": lambda: [plain_search(rows) for rows in levels[:500]],
        "check, rows": lambda: [latchkey.check(rows).ok for rows in levels],
        "check, array and legend": lambda: [latchkey.check(array, legend=NUMBERED).ok for array in arrays],
        "batch, rows": lambda: [report.ok for report in latchkey.batch(latchkey.check, levels)],
        "batch, arrays and legend": lambda: [r.ok for r in latchkey.batch(latchkey.check, arrays, legend=NUMBERED)],
    }
    for name, run in runs.items():
        measure(name, run, expected)


if __name__ == "__main__":
    main()
