"""What users were promised stays, and no command, route or export is added by accident."""

import pytest
import surface

import tilewright


@pytest.fixture(scope="module")
def pinned():
    return surface.pinned()


@pytest.fixture(scope="module")
def commands_and_routes():
    return surface.commands_and_routes()


def missing(expected, actual):
    """Return the places and parts that are in `expected` and not in `actual`."""
    lost = {place: parts - actual.get(place, set()) for place, parts in expected.items()}
    return {place: sorted(parts) for place, parts in lost.items() if parts or place not in actual}


def test_nothing_promised_is_taken_away(pinned, commands_and_routes):
    assert missing(pinned, surface.python_names() | commands_and_routes) == {}


def test_new_commands_and_routes_are_pinned(pinned, commands_and_routes):
    assert missing(commands_and_routes, pinned) == {}, "If meant, run `python tests/surface.py`."


def test_every_export_is_pinned(pinned):
    assert set(tilewright.__all__) == pinned["python tilewright"]


@pytest.mark.parametrize(
    ("owner", "member", "place"),
    [("Engine", "simulate", "python Engine"), ("Review", "write", "python Review.write()")],
)
def test_a_removed_method_is_noticed(pinned, monkeypatch, owner, member, place):
    monkeypatch.delattr(getattr(tilewright, owner), member)
    assert place in missing(pinned, surface.python_names())
