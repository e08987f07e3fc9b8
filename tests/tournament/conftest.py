import pytest

from tilewright.tournament import chances
from tilewright.tournament.pairing import futures


@pytest.fixture(autouse=True)
def fewer_runs(monkeypatch):
    monkeypatch.setattr(futures, "_MAX_RUNS", 2000)
    monkeypatch.setattr(chances, "_MAX_RUNS", 4000)
