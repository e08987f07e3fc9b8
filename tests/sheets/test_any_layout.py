"""However a table is laid out, it gives the true result or a question, and never another result."""

import os
import random
from collections import Counter

import layouts
import pytest

from tilewright.club.files.history import read_history
from tilewright.sheets.options import LayoutError, ReadOptions
from tilewright.sheets.table_file import TableFile
from tilewright.tournament.files.importing import read_files
from tilewright.tournament.files.roster import read_roster

SEEDS = 3000 if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 250


def sides(names, scores):
    return frozenset(zip(names, scores, strict=True))


def check_event(chance):
    games = layouts.event(chance)
    content, layout = layouts.written(chance, games, dated=False)
    event = read_files({"results": content}).event
    has_rounds = layout["places"].get("round") or layout["shape"] == "across"
    found = Counter(
        (division.name, round if has_rounds else 0, sides(names, game.scores))
        for division in event.all_divisions()
        for round in event.rounds
        for game in event.games(division, round)
        for names in [[event.players[id].name for id in game.players]]
    )
    true = Counter(
        (x.division, x.round if has_rounds else 0, sides(x.names, x.scores)) for x in games
    )
    assert found == true, layout


def check_season(chance):
    """A question about the dates is answered, since many spellings cannot do without."""
    games = layouts.season(chance)
    content, layout = layouts.written(chance, games, dated=True)
    form, answers = layout["date_form"] or "", {}
    order = "ymd" if form.startswith("%y") else "mdy" if form.startswith("%m") else "dmy"
    while doubt := (history := read_history(content, ReadOptions(**answers))).doubt:
        known = {"year": {"year": games[0].date.year}, "date-order": {"order": order}}
        answer = known.get(getattr(doubt, "setting", None), {})
        if answer.keys() <= answers.keys():
            raise doubt
        answers |= answer
    found = Counter((x.date, sides(x.names, x.scores)) for x in history.games)
    true = Counter((str(x.date), sides(x.names, x.scores)) for x in games)
    assert (found, history.faults) == (true, []), layout


def check_roster(chance):
    players = layouts.roster(chance)
    content, tabs = layouts.written_roster(chance, players)
    found = read_roster(TableFile.open(content))
    assert [(one.name, one.rating, one.division) for one in found] == players, tabs


@pytest.mark.parametrize("check", [check_event, check_season, check_roster])
def test_any_layout_gives_the_truth_or_a_question(check):
    questions = []
    for seed in range(SEEDS):
        try:
            check(random.Random(seed))
        except LayoutError as question:
            questions.append((seed, str(question)))
    assert len(questions) < SEEDS / 20, questions
