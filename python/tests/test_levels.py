import pathlib

import numpy
import pytest
from levels import KEYS

import latchkey

NUMBERS = {0: ".", 1: "#", 2: "@", 3: {"exit": True}, 4: {"gives": "key"}, 5: {"spends": "key"}}
WASTED = [[5, 4, 2, 0, 5, 3]]


@pytest.mark.parametrize(
    "level",
    [
        "@.a\n#A>",
        "\n    @.a\n    #A>\n",
        ["@.a", "#A>"],
        ("@.a", "#A>"),
        ["@.a\n", "#A>\n"],
        [list("@.a"), list("#A>")],
        numpy.array(["@.a", "#A>"]),
        numpy.array([list("@.a"), list("#A>")]),
        {"floor": [{"grid": "@.a\n#A>"}]},
        {"floor": [{"grid": ["@.a", "#A>"]}]},
    ],
)
def test_each_form_of_a_grid(level):
    assert latchkey.solve(level).moves == "RRD"


@pytest.mark.parametrize("dtype", ["uint8", "int8", "int64", ">i4", "float32", object])
def test_arrays(dtype):
    finding = latchkey.check(numpy.array(WASTED, dtype), legend=NUMBERS).findings[0]
    assert (finding.kind, finding.moves, finding.at) == ("softlock", "LL", ("1", 0, 0))


def test_an_array_of_many_kinds_of_tile():
    legend = {10: "@", 200: {"gives": "key"}, 11: {"spends": "key"}, 12: {"exit": True}}
    assert latchkey.solve(numpy.array([[200, 10, 11, 12]]), legend=legend).moves == "LRRR"


def test_an_array_of_bytes_with_places_and_a_limit_from_numpy():
    grid = numpy.asarray(["..", "#."], dtype="c")
    assert latchkey.solve(grid, start=[0, 0], exit=numpy.array([1, 1]), limit=numpy.inf).moves == "RD"


def test_a_transposed_array_is_read_as_it_prints():
    assert latchkey.check(numpy.array(WASTED).T, legend=NUMBERS).findings[0].moves == "UU"


def test_numbers_of_any_size_and_links_between_them():
    legend = {-1: {"start": True}, numpy.int64(257): {"link": 70_000}, 70_000: {}, 1: "#", 12: {"exit": True}}
    for level in ([[-1, 257, 1, 70_000, 12]], numpy.array([[-1, 257, 1, 70_000, 12]])):
        assert latchkey.solve(level, legend=legend).cost == 2


@pytest.mark.parametrize("number", [7, 256, -255])
def test_a_number_that_the_legend_lacks(number):
    with pytest.raises(latchkey.Error, match=f"{number} at 1,1 is not in the legend") as raised:
        latchkey.solve(numpy.array([[2, 0], [3, number]]), legend=NUMBERS)
    assert raised.value.source == ("level", 2, 2)


def test_a_space_in_a_row_is_a_cell():
    rows = [" @#>", "    "]
    solution = latchkey.solve(rows)
    assert (solution.moves, solution.starts) == ("DRRU", [("1", 1, 0)])
    assert latchkey.solve(rows, legend={" ": {"cost": 2}}).cost == 7
    assert latchkey.solve(rows, legend={".": {"wall": True}}).cost == 4
    assert latchkey.solve(rows, wall=" ").status == "unsolvable"


def test_a_room_graph():
    world = {
        "room": [{"name": "hall", "start": True}, {"name": "vault", "exit": True}],
        "way": [{"between": ("hall", "vault"), "spends": "key"}],
        "thing": [{"name": "chest", "room": "hall", "gives": {"key": numpy.int32(1)}}],
    }
    assert latchkey.solve(world).moves == "chest, hall-vault"
    assert latchkey.solve(world, have="key").moves == "hall-vault"


def test_paths_follow_the_working_folder(tmp_path, monkeypatch):
    for name, grid in {"near": "@k>", "far": "@k.D>"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "é.txt").write_text(grid)
        (tmp_path / name / "keys.toml").write_text('[legend]\nD = { needs = "k" }')
        monkeypatch.chdir(tmp_path / name)
        solution = latchkey.solve(pathlib.Path("é.txt"), legend=pathlib.Path("keys.toml"))
        assert (solution.file, solution.cost) == ("é.txt", len(grid) - 1)
        assert latchkey.solve({"floor": [{"file": "é.txt"}]}, legend=KEYS).cost == len(grid) - 1
    with pytest.raises(latchkey.Error, match=r"pathlib\.Path"):
        latchkey.solve("é.txt")


def test_keywords_override_a_file(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text('limit = 1\nrequired = ["a"]\n[legend]\nA = { wall = true }\n[[floor]]\ngrid = "a@A>"')
    assert latchkey.check(path).findings[0].kind == "unwinnable"
    assert {f.kind for f in latchkey.check(path, legend={"A": {}}).findings} == {"over_limit", "bypass"}
    assert latchkey.check(path, legend={"A": {}}, limit=2, required=[]).ok


def test_keywords():
    assert latchkey.solve(["@.", ".>"], diagonal="any").moves == "C"
    assert latchkey.solve("@A>", have=["a"]).cost == 2
    assert latchkey.solve("@DD>", legend=KEYS, have={"key": 2}).cost == 3
    assert latchkey.solve("....", start=(3, 0), exit=latchkey.Place("1", 1, 0)).moves == "LL"
    assert latchkey.solve("S*E", start="S", exit="E", wall="*").status == "unsolvable"
    assert latchkey.solve("$@>", win="exit and treasure", timeout=None).moves == "LRR"
    assert latchkey.solve("#####\n#@$.#\n#####", format="sokoban").moves == "R"


@pytest.mark.parametrize(
    ("level", "keywords", "source", "words"),
    [
        ("@.\n?>", {}, ("level", 2, 1), "unknown glyph"),
        ("@k>", {"legend": {"k": {"givse": "key"}}}, ("settings.legend.k.givse", 0, 0), "gives"),
        ([[2, 40]], {"legend": {2: "@", 40: {"cost": 0}}}, ("settings.legend.40.cost", 0, 0), "cost"),
        ("@>", {"diagonl": "any"}, ("settings.diagonl", 0, 0), "diagonal"),
        ({"floor": [{"grid": "@."}, {"grid": ["..", ">?"]}]}, {}, ("world.floor[1].grid[1]", 0, 0), "at 1,1"),
        ({"flor": []}, {}, ("world.flor", 0, 0), "floor"),
        ({}, {}, ("world", 0, 0), "no floor"),
        ([], {}, ("level", 1, 1), "empty"),
        ([1, 2], {}, ("level", 1, 0), "row 0"),
        (numpy.zeros((2, 2, 2), int), {}, ("level", 0, 0), "shape"),
        (pathlib.Path("absent.txt"), {}, ("absent.txt", 0, 0), "cannot read"),
        ("@>", {"limit": -1}, ("level", 0, 0), "limit must be a whole number from 0"),
    ],
)
def test_bad_input_says_what_and_where(level, keywords, source, words):
    with pytest.raises(latchkey.Error) as raised:
        latchkey.check(level, **keywords)
    assert raised.value.source == source
    assert words in str(raised.value)
    assert "--" not in str(raised.value)


def test_what_is_no_level():
    with pytest.raises(TypeError, match="not bytes"):
        latchkey.solve(b"@>")
