import doctest
from pathlib import Path

import latchkey


def test_the_examples_in_the_docstring():
    failed, tried = doctest.testmod(latchkey)
    assert tried > 0 and failed == 0


def test_the_examples_in_the_manual():
    failed, tried = doctest.testfile(str(Path(__file__).parents[2] / "docs/python.md"), module_relative=False)
    assert tried > 0 and failed == 0
