"""A stopped match is not resumed with a robot whose code has changed."""

import sys

from helpers import written

from tilewright.lab.user_robots import code_fingerprint


def test_a_robot_is_another_when_a_module_beside_it_changes(tmp_path):
    (tmp_path / "strategy").mkdir()
    side = f'run:"{sys.executable}" "{written(tmp_path, "bot.py", "import strategy.opening")}"'
    written(tmp_path / "strategy", "opening.py", "DEPTH = 1")
    before = code_fingerprint(side)
    written(tmp_path, "results.txt", "This is not code.")
    assert code_fingerprint(side) == before
    written(tmp_path / "strategy", "opening.py", "DEPTH = 20")
    assert code_fingerprint(side) != before
