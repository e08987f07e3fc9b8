"""What a release offered to programs stays, and nothing joins it by accident."""

import pytest
import surface


@pytest.fixture(scope="module")
def present():
    return surface.present()


def beyond(these, those):
    more = {name: parts - those.get(name, set()) for name, parts in these.items()}
    return {name: sorted(parts) for name, parts in more.items() if parts or name not in those}


def test_nothing_is_taken_away(present):
    assert beyond(surface.pinned(), present) == {}


def test_what_is_new_was_meant_to_be_public(present):
    assert beyond(present, surface.pinned()) == {}, "If it was, run `python tests/surface.py`."
