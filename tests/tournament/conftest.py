import pytest

from tilewright.tournament import prize_chances
from tilewright.tournament.pairing import cop_simulation


@pytest.fixture(autouse=True)
def fewer_runs(monkeypatch):
    monkeypatch.setattr(cop_simulation, "_MAX_RUNS", 2000)
    monkeypatch.setattr(prize_chances, "_MAX_RUNS", 4000)
