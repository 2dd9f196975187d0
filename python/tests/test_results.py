import pickle

import pytest
from levels import KEYS, endless_tour

import latchkey


def test_solve():
    solution = latchkey.solve("@aA>")
    assert (solution.status, solution.ok, solution.cost, solution.reason) == ("solved", True, 3, None)
    assert (solution.events[0].item, solution.events[0].at.x) == ("a", 1)
    assert latchkey.solve("$$@>", most="treasure", limit=3).gained == 1
    assert latchkey.solve("@A>").cost is None
    with pytest.raises(AttributeError):
        _ = solution.cots


def test_undecided_is_a_result():
    solution = latchkey.solve(endless_tour(), timeout=0.05)
    assert (solution.status, solution.ok) == ("undecided", False)
    assert latchkey.solve(endless_tour(), any=True).ok


def test_reach():
    reach = latchkey.reach("a@B$>")
    assert not reach.exit
    assert {name: tally.reachable for name, tally in reach.items.items()} == {"a": 1, "treasure": 0}
    assert [pickup.round for pickup in reach.pickups] == [1, None]


def test_a_witness_replays():
    finding = latchkey.check("Dk@.D>", legend=KEYS).findings[0]
    assert finding.source == ("level", 1, 1)
    outcome = latchkey.replay("Dk@.D>", finding.moves + "RRRR", legend=KEYS)
    assert (outcome.status, outcome.move, outcome.at, outcome.have) == ("illegal", 6, [("1", 3, 0)], {})


def test_replay_from_outside():
    solution = latchkey.solve(["###", "#a.", "###"], start="outside")
    assert latchkey.replay(["###", "#a.", "###"], solution.moves, from_=solution.starts[0], start="outside").ok


def test_results_and_errors_cross_processes():
    report = latchkey.check("Dk@.D>", legend=KEYS)
    assert report.findings
    assert pickle.loads(pickle.dumps(report)) == report
    with pytest.raises(latchkey.Error) as raised:
        latchkey.check("@?>")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.source) == (str(raised.value), raised.value.source)
