import io
import zipfile

import pytest
from directing import Run
from event_files import read, records
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import InputError
from tilewright.sheets.reader import read_sheets
from tilewright.tournament import stage
from tilewright.tournament.director import registration, results
from tilewright.tournament.files.exporter import export_event


@pytest.mark.parametrize("format", ["t", "tsh", "archive", "naspa", "csv", "xlsx", "tou"])
@settings(max_examples=settings().max_examples // 8)
@given(seed=st.integers(0, 10**6), method=st.sampled_from(["swiss", "round-robin"]))
def test_an_event_goes_out_and_comes_back_between_any_two_rounds(format, seed, method):
    run = Run(9, 5, method, teams="ABC", seed=seed)
    for round in range(1, run.chance.randint(2, 5)):
        run.meddle()
        run.finish(round)
    try:
        made = export_event(run.event, format)
    except InputError as error:
        assert format == "naspa" and method == "round-robin" and "lacks" in str(error)
        return
    back, last = read(made.name, made.content).event, stage.last_played(run.event, run.division)
    ours, theirs = records(run.event, last), records(back, last)
    if format in ("tou", "naspa"):  # which have no place for a penalty
        assert {name: line[:2] for name, line in theirs.items()}.items() <= {
            name: line[:2] for name, line in ours.items()
        }.items()
    else:
        assert theirs == ours
    if format in ("t", "tsh", "archive"):
        assert export_event(back, "t").content == export_event(run.event, "t").content


@pytest.mark.parametrize(
    ("name", "format", "told"),
    [
        ("Team 2", "t", "number standing alone"),
        ("Semi; Colon", "naspa", "semicolon"),
        ("李, 明", "naspa", "ASCII"),
        ("Łukasz Wąs", "tou", "only Western letters"),
        ("IBex7", "tou", "cannot read a name with a figure"),
        ("Jo Smith (2)", "tou", "figures are taken for scores"),
        ("Bye", "csv", "cannot hold a player called Bye"),
        ("Sjöholm, Łucja", "naspa", "written as Sjoholm, Lucja"),
        ("Bartholomew Featherstonehaugh", "tou", "cut to 20 letters"),
        ("Łucja Wąs", "t", "UTF-8"),
    ],
)
def test_a_format_that_cannot_hold_a_name_says_so(name, format, told):
    run = Run(4, 1).finish()
    run.do(registration.change_player, run[1], {"name": name})
    try:
        said = " ".join(export_event(run.event, format).notes)
    except InputError as error:
        said = str(error)
    assert told in said


def test_names_stay_text_in_sheets_and_pages():
    run, name = Run(4, 1).finish(), '=HYPERLINK("x")<script>'
    run.do(registration.change_player, run[1], {"name": name})
    assert b"'=HYPERLINK" in export_event(run.event, "csv").content
    workbook = export_event(run.event, "xlsx").content
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(workbook)).read("xl/worksheets/sheet1.xml")
    for content in (export_event(run.event, "roster").content, workbook):
        assert any(name in cells for _, cells in read_sheets(content)[-1].rows)
    with zipfile.ZipFile(io.BytesIO(export_event(run.event, "site").content)) as site:
        pages = {file: site.read(file).decode() for file in site.namelist()}
    assert "&lt;script&gt;" in pages["index.html"] and not any(
        "<script>" in x for x in pages.values()
    )
    links = {part.split('"')[0] for page in pages.values() for part in page.split('href="')[1:]}
    assert links - pages.keys() == {"data:,"}


@pytest.mark.parametrize(
    ("format", "lost"),
    [
        ("naspa", {"spread cap", "penalties", "teams", "high words", "rating system"}),
        (
            "tou",
            {"spread cap", "penalties", "spread of byes", "teams", "ratings", "rating system"},
        ),
        ("t", {"spread cap", "high words", "rating system"}),
        ("tsh", {"high words"}),
        ("archive", {"high words"}),
        ("csv", {"spread cap", "teams", "high words", "rating system"}),
        ("xlsx", {"spread cap", "high words", "rating system"}),
    ],
)
def test_an_export_names_what_it_could_not_hold_and_nothing_else(format, lost):
    run = Run(5, 2, teams="AB", spread_caps=(100,), rating_system="absp").finish()
    run.do(results.penalise, 1, run[1], 20)
    run.score(1, 1, 400, 350, words=("QUIZZED 118", ""))
    said = " ".join(export_event(run.event, format).notes)
    facts = {"spread cap", "penalties", "spread of byes", "teams", "high words", "ratings"}
    assert {fact for fact in (*facts, "rating system") if fact in said} == lost


@pytest.mark.parametrize("format", ["standings", "roster", "site"])
def test_an_export_of_a_part_of_the_event_says_so(format):
    [note] = export_event(Run(4, 1).finish().event, format).notes
    assert "alone" in note or "cannot be imported" in note


def test_a_submission_refuses_two_names_that_are_one_in_ascii():
    run = Run(4, 1).finish()
    run.do(registration.change_player, run[1], {"name": "Player, Áb"})
    with pytest.raises(InputError, match="cannot tell another player from"):
        export_event(run.event, "naspa")
