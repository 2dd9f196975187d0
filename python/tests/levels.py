import random

KEYS = {"k": {"gives": "key"}, "D": {"spends": "key"}}


def endless_tour():
    """A level whose best route takes far longer to prove than any test lasts."""
    rng = random.Random(1)
    cells = [[rng.choice("$......") for _ in range(60)] for _ in range(60)]
    cells[1][1] = "@"
    return ["".join(row) for row in cells]


def corridor(length):
    return "@" + "." * (length - 1) + ">"
