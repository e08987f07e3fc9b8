"""However a table is laid out, it gives the true result or a question, and never another result."""

import os
import random
from collections import Counter
from contextlib import suppress

import layouts
import pytest
from workbooks import xlsx

from tilewright import AmbiguousError, InputError
from tilewright.club.files.importer import plan_import
from tilewright.club.files.reader import read_history
from tilewright.club.models import ClubState
from tilewright.sheets.options import LayoutCorrection, ReadOptions
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.site.core.sheet_schemas import sheet_view
from tilewright.site.tournaments.previews import preview
from tilewright.tournament.files.importer import read_files
from tilewright.tournament.files.spreadsheets.rating_history import read_periods
from tilewright.tournament.roster import read_roster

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
    found = read_roster(Spreadsheet.open(content))
    assert [(one.name, one.rating, one.division) for one in found] == players, tabs


@pytest.mark.parametrize("check", [check_event, check_season, check_roster])
def test_any_layout_gives_the_truth_or_a_question(check):
    questions = []
    for seed in range(SEEDS):
        try:
            check(random.Random(seed))
        except AmbiguousError as question:
            questions.append((seed, str(question)))
    assert len(questions) < SEEDS / 20, questions


ODD_CELLS = [
    *("", "", "", "-", "*", '"', "Bye", "Total", "#REF!", "Division B", "Round 2", "Waiting list"),
    *("29 Feb", "2024-13-01", "1/2", "0", "2", "²", "412-388", "-5", "99999999999999", "L", "Name"),
    *("Score", "Opponent", "Rating", "Result", "No", "Winner", "Margin", "Surname", "Penalty"),
]
ROLES = ["", "first", "second", "score", "against", "round", "result", "name", "rating", "surname"]


def spoilt(chance):
    """Return a workbook with odd cells in it, and options that are as odd."""
    if chance.random() < 0.3:
        tabs = layouts.written_roster(chance, layouts.roster(chance))[1]
    else:
        tabs = layouts.written(chance, layouts.season(chance)[:8], dated=True)[1]["tabs"]
    for _ in range(chance.randint(1, 8)):
        rows = chance.choice(list(tabs.values()))
        row = rows[min(chance.randrange(len(rows)), chance.randrange(len(rows)))]
        at = chance.randint(0, len(row))
        row[at : at + chance.choice([0, 1, 1, 9])] = [chance.choice(ODD_CELLS)]
    columns = tuple((chance.choice(ROLES), chance.randrange(8)) for _ in range(chance.randrange(4)))
    correction = LayoutCorrection(
        columns, chance.random() < 0.3, chance.choice([None, None, 0, 2, 99])
    )
    return xlsx(tabs), ReadOptions(
        corrections=(correction,) if chance.random() < 0.4 else (),
        shape=chance.choice([None, None, "games", "sides"]),
        order=chance.choice([None, "dmy", "ymd"]),
        year=2023,
    )


@pytest.mark.slow
def test_a_spoilt_sheet_is_read_or_refused_but_breaks_no_reader():
    outcomes = Counter()
    for seed in range(SEEDS):
        content, options = spoilt(random.Random(seed))
        for kind in ("event", "roster"):
            outcomes[bool(preview(kind, {"a": content}, options, lambda _: []).sheet.problem)] += 1
        history = read_history(content, options)
        sheet_view(history.file, history.doubt, history.warnings)
        with suppress(InputError):
            plan_import(ClubState(), history)
            read_periods(Spreadsheet.open(content, options), "games")
    assert outcomes[True] and outcomes[False]
