from xml.etree import ElementTree

import pytest
from levels import KEYS

import latchkey


def words_in(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_a_notebook_draws_each_result_with_its_own_answer():
    level = ["Dk@.D>"]
    game = latchkey.Game(level, legend=KEYS)
    game.step("LL")
    shown = {
        "5 moves": latchkey.solve(level, legend=KEYS),
        "strand": latchkey.check(level, legend=KEYS),
        "reach": latchkey.reach(level, legend=KEYS),
        "3 moves": latchkey.replay(level, "LLR", legend=KEYS),
        "2 moves": game,
        "4 moves": latchkey.solve({"floor": [{"grid": "."}, {"grid": "@...>"}]}, any=True),
    }
    level[0] = "changed since"
    for words, result in shown.items():
        assert words in words_in(result._repr_svg_())


@pytest.mark.parametrize(
    ("type", "mark"),
    [("svg", b"<svg"), ("png", b"PNG"), ("gif", b"GIF8"), ("dot", b"digraph"), ("mermaid", b"flowchart")],
)
def test_each_type(type, mark, tmp_path):
    latchkey.render("@aA>", type=type).save(tmp_path / f"route.{type}")
    assert mark in (tmp_path / f"route.{type}").read_bytes()[:100]


def test_a_picture_is_not_saved_as_another_type(tmp_path):
    with pytest.raises(ValueError, match="type='png'"):
        latchkey.render("@>").save(tmp_path / "route.png")


def test_a_finding_that_does_not_exist():
    with pytest.raises(latchkey.Error, match="no finding 2"):
        latchkey.render("Dk@.D>", legend=KEYS, finding=2)
