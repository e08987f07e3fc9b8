"""The benchmarks of strength, whose figures are only as good as their bookkeeping."""

import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from helpers import written

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"
PASSING = """
def choose(position):
    assert position.last_play or position.scoreless_turns or not position.board.tiles
    assert not position.racks[1]
    print("asked")
    return "-"
"""


@pytest.mark.slow
def test_static_play_gains_nothing_and_passing_loses_and_neither_is_asked_twice(tmp_path):
    chooser = f"passing={written(tmp_path, 'passing.py', PASSING)}:choose"
    command = [sys.executable, BENCHMARKS / "gain.py", "static", chooser, "--folder", tmp_path]
    command += ["--positions=20", "--play-outs=50", "--bag=20-", "--jobs=2"]
    first, again = (
        subprocess.run(command, capture_output=True, text=True, check=True) for _ in range(2)
    )
    gains = dict(re.findall(r"^(static|passing) +(-?\d\S+) ", first.stdout, re.MULTILINE))
    assert float(gains["static"]) == 0 and float(gains["passing"]) < -3
    assert again.stdout == first.stdout and "asked" in first.stderr and "asked" not in again.stderr


def test_the_clock_evens_out_processor_time_when_magpie_overruns(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    from magpie_match import fair_clock

    chance, played = Random(1), []
    for left in range(200, 0, -1):
        clock = fair_clock(played, left, 0.5)
        ours, theirs = clock * chance.uniform(12, 18), 11 + chance.expovariate(1 / 4)
        played.append({"clock": clock, "our_time": ours, "their_time": theirs})
    ours, theirs = (sum(deal[side] for deal in played) for side in ("our_time", "their_time"))
    assert ours == pytest.approx(theirs, rel=0.005)
