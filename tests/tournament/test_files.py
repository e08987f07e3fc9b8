import pytest
from directing import Run
from event_files import EVENTS, read, records, sample

from tilewright import InputError
from tilewright.sheets.writing import xlsx_bytes
from tilewright.tournament import log
from tilewright.tournament.director import sheet_entry
from tilewright.tournament.event import Event
from tilewright.tournament.files.exporting import export
from tilewright.tournament.files.roster import Listed, read_roster

CLEAN = {"cy okoro-vane": (1.5, 0.5, 50), "ada quill": (1.5, 0.5, 35), "bo marsh": (1, 1, 15)}


@pytest.mark.parametrize(
    ("name", "differences"),
    [
        ("a.t", {"bo marsh": (1, 1, 5)}),
        (
            "archive.tsh",
            {"cy okoro-vane": (1.5, 0.5, 20), "ada quill": (1.5, 0.5, 20), "bo marsh": (1, 1, 30)},
        ),
        ("open.tou", {}),
        ("tourney.js", {}),
        ("results.csv", {}),
        ("version-1.event", {}),
    ],
)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_every_format_tells_the_same_event(name, differences, encoding, newline):
    content = sample(name).replace("\n", newline).encode(encoding)
    assert records(read(name, content).event, 2) == CLEAN | differences
    assert records(read("download", content).event, 2) == CLEAN | differences


def test_an_event_file_of_the_first_version_opens_whole_and_is_written_alike():
    content = (EVENTS / "version-1.event").read_bytes()
    event, actions = log.read_log(content)
    assert log.log_bytes(map(log.action_line, actions)) == content
    assert (str(event.settings.date), event.settings.bye_spread, actions[11].undoes) == (
        "2031-03-14",
        50,
        11,
    )
    first, bye, missed = event.card(3)
    assert (first.words[0].word, bye.kind, missed.instead_of.round) == ("QUIZZED", "bye", 3)
    with pytest.raises(InputError, match="later version"):
        log.read_log(content.replace(b'"version": 1', b'"version": 2'))
    with pytest.raises(InputError, match=r"line 3: .*does not fit"):
        log.read_log(b"\n".join(content.split(b"\n")[n] for n in (0, 1, 1)))


@pytest.mark.parametrize(
    ("name", "text", "told", "wins"),
    [
        (
            "a.csv",
            "Rd,Winner,Score,Loser,Score\n1,Aa,4,Bb,3\n1,bb,3,AA,4",
            "line 3: this repeats line 2",
            [1, 0],
        ),
        (
            "a.csv",
            "Rd,Winner,Score,Loser,Score\n2,Aa,4,Bb,3\n2,Aa,5,Bb,4",
            "line 3: line 2 has one of these",
            [2, 0],
        ),
        (
            "a.csv",
            "Rd,Winner,Score,Loser,Score\nFinal,Aa,4,Bb,3\n1,Aa,5,Bb,4",
            "'Final' is counted as round 2",
            [2, 0],
        ),
        (
            "a.csv",
            "Rd,Winner,Score,Loser,Score\n1,Aa,4,Bb,3\nTotal,,4,,3",
            "line 3: this row is no game",
            [1, 0],
        ),
    ],
)
def test_what_is_odd_but_readable_comes_with_a_warning(name, text, told, wins):
    imported = read(name, text)
    assert any(told in warning for warning in imported.warnings), imported.warnings
    assert [line[0] for line in records(imported.event, 9).values()] == wins


def test_two_results_for_one_game_are_refused_and_a_tab_may_be_a_round():
    heading, rows = (
        ["Player", "Score", "Opponent", "Score"],
        [["Quill, Ada", 400, "Bo", 300], ["Cy", "", "Bye", ""]],
    )
    with pytest.raises(InputError, match="line 3: line 2 gives this game of round 1 another"):
        read("a.csv", "Rd,Winner,Score,Loser,Score\n1,Aa,400,Bb,300\n1,Bb,300,Aa,410")
    tabs = {"Round 1": [heading, *rows], "Round 2": [heading, ["Ada Quill", 400, "Cy", 390]]}
    found = records(read("a.xlsx", xlsx_bytes(tabs)).event)
    assert found == {"ada quill": (2, 0, 110), "cy": (1, 1, 40), "bo": (0, 1, -100)}


@pytest.mark.parametrize(
    "text",
    [
        "Quill, Ada 1710\nBo Marsh",
        "1. Quill, Ada (1710)\n\n2) Bo Marsh unrated\n",
        "Quill, Ada, 1,710\r\nBo Marsh, 0",
        "1\tQuill, Ada\t1710\n2\tBo Marsh\t-",
        '"Quill, Ada",1710\nBo Marsh,',
        "Entries for March\n\nPLAYER;Club;Rating\nQuill, Ada;North;1710.0\nBo Marsh;;n/a",
        "Name\nAA000123 Quill, Ada 1710\nBo Marsh",
        "Division A\n1 Quill, Ada 1710*\nDivision B\n2,Bo Marsh",
        "Name|Old rating|Rating\nQuill, Ada|5|1710\nBo Marsh|5|0\nAverage|5|855",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_roster_as_people_write_it(text, encoding):
    assert [(x.name, x.rating) for x in read_roster(text.encode(encoding))] == [
        ("Quill, Ada", 1710),
        ("Bo Marsh", 0),
    ]


def test_a_rosters_columns_and_its_refusals():
    sheet = b"First name,Last name,Rating,Career games,NASPA ID,Team,Div\n"
    sheet += b"Ada,Quill,1710,320,AA1,North,B"
    assert read_roster(sheet) == [Listed("Ada Quill", 1710, 320, "AA1", "North", "", "B", line=2)]
    for text, told in (
        (b"Ada Quill 1710 320", "line 1: .* row of headings"),
        (b"Ada Quill 17OO", "line 1: .* Correct it"),
        (b"Ada Quill,1710,250", "line 1: .* row of headings"),
        (b"Spring Open 2024\nAda Quill 1710", "line 1: .* looks like a title"),
        (b"Name,Old rating,New rating\nAda,1,2", "line 1: .* could each be the rating"),
        (b"Name,Rating\nQuill, Ada,1710", "line 2: .* needs quotes"),
        (b"Name,Rating\nAda,high", "line 2: the rating of Ada is 'high'"),
    ):
        with pytest.raises(InputError, match=told):
            read_roster(text)


def test_a_sheet_of_results_goes_into_a_running_event_whole_or_not_at_all():
    run = Run(4, 1)
    run.pair()
    good = "Round,Winner,Score,Loser,Score\n1,Ac Player,400,Aa Player,350\n"

    def enter(text):
        return run.do(
            sheet_entry.enter_sheet, sheet_entry.read_sheet(text.encode(), "s")[0], "s", sure=False
        )

    with pytest.raises(InputError, match=r"line 3: .* are not paired in round 1"):
        enter(good + "1,Ab Player,400,Aa Player,350")
    assert len(enter(good).added) == 1 and not enter(good).added
    with pytest.raises(InputError, match=r"line 2: round 1 already has"):
        enter(good.replace("400", "401"))
    assert records(Event(run.actions))["ac player"] == (1, 0, 50)


def test_a_sheets_forfeits_are_entered_and_its_byes_checked():
    run = Run(5, 1)
    run.pair()

    def enter(*lines):
        text = "\n".join(["Winner,Score,Loser,Score", *lines]).encode()
        run.do(sheet_entry.enter_sheet, sheet_entry.read_sheet(text, "s")[0], "s", sure=False)

    with pytest.raises(InputError, match="line 2: in round 1 Player, Aa plays Player, Ac"):
        enter("Aa Player,50,Bye,0")
    enter(
        "Aa Player,75,Forfeit,0", "Ad Player,50,Bye,0", "Ab Player,-50,Forfeit,0", "Ae Player,,Bye,"
    )
    assert [(line[0], line[3]) for line in run.table()] == [
        (1, 75),
        (4, 50),
        (5, 50),
        (2, -50),
        (3, -50),
    ]


def test_the_tabs_of_a_roster_are_divisions():
    tabs = {"Division A": [["Name"], ["Ada"]], "Novice": [["Name"], ["Bo"]]}
    assert [one.division for one in read_roster(xlsx_bytes(tabs))] == ["A", "Novice"]
    assert len(read_roster(export(Run(4, 1).finish().event, "xlsx").content)) == 4
