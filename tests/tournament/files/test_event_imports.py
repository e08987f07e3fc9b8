import pytest
from directing import Run
from event_files import EVENTS, read, records, sample

from tilewright import InputError, Tournament
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.sheets.writer import xlsx_bytes
from tilewright.tournament import action_log
from tilewright.tournament.event import Event
from tilewright.tournament.files.spreadsheets import score_entry
from tilewright.tournament.files.spreadsheets.results import read_results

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
    event, actions = action_log.read_log(content)
    assert action_log.encode_log(map(action_log.encode_action, actions)) == content
    assert (str(event.settings.date), event.settings.bye_spread, actions[11].undoes) == (
        "2031-03-14",
        50,
        11,
    )
    first, bye, missed = event.games_of(3)
    assert (first.words[0].word, bye.kind, missed.instead_of.round) == ("QUIZZED", "bye", 3)
    with pytest.raises(InputError, match="later version"):
        action_log.read_log(content.replace(b'"version": 1', b'"version": 2'))
    with pytest.raises(InputError, match=r"line 3: .*does not fit"):
        action_log.read_log(b"\n".join(content.split(b"\n")[n] for n in (0, 1, 1)))


def test_two_results_for_one_game_are_refused_and_a_tab_may_be_a_round():
    heading, rows = (
        ["Player", "Score", "Opponent", "Score"],
        [["Quill, Ada", 400, "Bo", 300], ["Cy", "", "Bye", ""]],
    )
    with pytest.raises(InputError, match="row, 3, gives this game other scores"):
        read("a.csv", "Rd,Winner,Score,Loser,Score\n1,Aa,400,Bb,300\n1,Bb,300,Aa,410")
    tabs = {"Round 1": [heading, *rows], "Round 2": [heading, ["Ada Quill", 400, "Cy", 390]]}
    found = records(read("a.xlsx", xlsx_bytes(tabs)).event)
    assert found == {"ada quill": (2, 0, 110), "cy": (1, 1, 40), "bo": (0, 1, -100)}


def test_a_sheet_of_results_goes_into_a_running_event_whole_or_not_at_all():
    run = Run(4, 1)
    run.pair()
    good = "Round,Winner,Score,Loser,Score\n1,Ac Player,400,Aa Player,350\n"

    def enter(text):
        return run.do(
            score_entry.enter_sheet, read_results(Spreadsheet.open(text.encode())), "s", sure=False
        )

    with pytest.raises(InputError, match=r"line 3: .* are not paired in round 1"):
        enter(good + "1,Ab Player,400,Aa Player,350")
    assert len(enter(good).added) == 1 and not enter(good).added
    with pytest.raises(InputError, match=r"line 2: round 1 already has"):
        enter(good.replace("400", "401"))
    assert records(Event(run.actions))["ac player"] == (1, 0, 50)
    enter(good.replace("\n", ",Winner's penalty\n", 1).replace("350", "350,30"))
    assert records(Event(run.actions))["ac player"] == (1, 0, 20)


def test_a_sheets_forfeits_are_entered_and_its_byes_checked():
    run = Run(5, 1)
    run.pair()

    def enter(*lines):
        text = "\n".join(["Winner,Score,Loser,Score", *lines]).encode()
        run.do(score_entry.enter_sheet, read_results(Spreadsheet.open(text)), "s", sure=False)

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


@pytest.mark.parametrize(
    ("days", "date"),
    [
        (("15/03/2021", "14/03/2021"), "2021-03-14"),
        (("2021-03-04 10:15", "2021-03-04 11:20"), "2021-03-04"),
        (("04/03/2021", "05/03/2021"), "None"),
        (("Saturday", "Sunday"), "None"),
    ],
)
def test_a_sheet_dates_its_event_only_if_its_dates_leave_no_doubt(tmp_path, days, date):
    rows = [f"{day},{round},Ada Quill,41{round},Bo Marsh,388" for round, day in enumerate(days, 1)]
    sheet = tmp_path / "results.csv"
    sheet.write_text("\n".join(["Date,Round,Winner,Score,Opponent,Score", *rows]), "utf-8")
    assert str(Tournament.read(sheet).settings()["date"] or None) == date
