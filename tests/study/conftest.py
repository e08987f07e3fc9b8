import time

import pytest
from helpers import written

from tilewright import Lexicon, Study

FEW = "PE PES APES OPES PESO PEST ACRE CARE RACE CARES RACES SCARE SCAR CAR ARE QI QIS TEA EAT"


@pytest.fixture
def study(home, tmp_path):
    """With a list of a few words, which needs no time to index."""
    Lexicon.add(written(tmp_path, "few.txt", FEW.replace(" ", "\n")))
    with Study() as opened:
        opened.configure(word_list="few")
        yield opened


@pytest.fixture
def wait(monkeypatch):
    """Lets days pass."""
    real, passed = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + 86_400 * sum(passed))
    return passed.append
