import io
import zipfile

import pytest
from directing import Run
from helpers import DATA, written
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import InputError
from tilewright.files.zips import zip_bytes
from tilewright.sheets.cells import person_key
from tilewright.sheets.reading import read_sheets
from tilewright.sheets.writing import xlsx_bytes
from tilewright.tournament import log, stage
from tilewright.tournament.director import entrants, sheet_entry
from tilewright.tournament.event import Event
from tilewright.tournament.files import takeover
from tilewright.tournament.files.exporting import export
from tilewright.tournament.files.importing import read_event, read_files
from tilewright.tournament.files.roster import Listed, read_roster
from tilewright.tournament.pieces import Prize, Step
from tilewright.tournament.standings import standings

EVENTS = DATA / "events"
CLEAN = {"cy okoro-vane": (1.5, 0.5, 50), "ada quill": (1.5, 0.5, 35), "bo marsh": (1, 1, 15)}


def records(event, through=None):
    return {
        person_key(line.player.name): (line.wins, line.losses, line.spread)
        for division in event.all_divisions()
        for line in standings(event, division, through)
    }


def read(name, text):
    return read_files({name: text.encode() if isinstance(text, str) else text})


def sample(name):
    return (EVENTS / name).read_text("utf-8")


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


def test_a_config_is_read_as_data_and_written_back_harmless(tmp_path):
    marker = tmp_path / "ran"
    code = f"perl system('touch {marker}')\nconfig a = `touch {marker}`\nconfig b = 1; die\n"
    imported = read("config.tsh", code + sample("archive.tsh"))
    event, [division] = imported.event, imported.event.all_divisions()
    assert [text.split(":")[0] for text in imported.warnings] == [
        f"config.tsh, line {n}" for n in (1, 2, 3)
    ]
    assert (event.settings.name, str(event.settings.date)) == ("Tidewater's Open", "2031-03-14")
    assert division.schedule[2] == Step("koth", 1, lag=1) and division.bands == (1, 2)
    assert division.prizes == (Prize(award="$40"), Prize("class", 1, "B", "A cup"))
    text = export(event, "archive").content.decode()
    assert (
        "config ftp_host = 'example @{[ 1 ]}'" in text
        and "touch" not in text
        and not marker.exists()
    )
    again = read("again.tsh", text).event
    assert again.all_divisions()[0] == division and again.settings.name == event.settings.name


@pytest.mark.parametrize("file", ["../a.t", "/a.t", "C:\\a.t", "b.t"])
def test_a_config_reaches_only_files_beside_it(tmp_path, file):
    (tmp_path / "event").mkdir()
    written(tmp_path, "a.t", sample("a.t"))
    with pytest.raises(InputError, match=r"config\.tsh, line 1: the division file"):
        read_event(written(tmp_path / "event", "config.tsh", f"division A {file}\n"))


def test_a_config_finds_files_renamed_like_itself_and_leaves_out_a_missing_division(tmp_path):
    config = (
        "division A a.t\ndivision B b.t\nconfig realm = 'nga'\nconfig pairing_system = 'manual'\n"
    )
    files = {"May-config.tsh": config.encode(), "may-a.t": b"Aa 1800 2; 400\nBb 1900 1; 380\n"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for found in (read_files(files), read_event(tmp_path / "May-config.tsh")):
        assert [one.name for one in found.event.all_divisions()] == ["A"]
        assert "line 2: division B is left out" in found.warnings[0]
        assert found.event.settings.rating_system == "nsa"
    back = export(found.event, "archive").content.decode()
    assert "pairing_system = 'manual'" in back and "rating_system" not in back


@pytest.mark.parametrize(("teams", "told"), [("XYXYXYXY", True), ("XXYYXYXY", False)])
def test_a_director_is_told_when_teammates_have_been_kept_apart(teams, told):
    lines = [
        f"P{n} 1500 {f'{(n ^ 1) + 1} ' * 6}; {'400 ' * 6}; team {team}\n"
        for n, team in enumerate(teams)
    ]
    advice = takeover.advice(read("a.t", "".join(lines)).event)
    assert ["teams" in one.setting for one in advice] == [True] * told + [False]


def test_a_zipped_folder_is_read_without_its_old_copies():
    files = {
        "x/config.tsh": b"division A A.T\n",
        "x/a.t": sample("a.t").encode(),
        "x/old/a.t": b"?",
    }
    assert len(read("x.zip", zip_bytes(files)).event.players) == 3


def test_a_t_file_keeps_its_layout_and_unknown_tags_but_no_password():
    imported = read_event(EVENTS / "a.t")
    assert imported.warnings[0].endswith("passwords were left out")
    assert export(imported.event, "t").content.decode().splitlines() == [
        r"Quill, Ada              1710 2 3; 412 388; p12 1 2; shoe 9; team North\; South",
        "Marsh, Bo               1544 1 0; 377 50; p12 2 0; penalty 0 -10",
        "Okoro-Vane, Cy             0 0 1; 50 388; lifeg 3; off -50; p12 0 1",
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Aa 1 2; 400\nBb 1 3; 300\nCc 1 2; 300", "line 1: the pairings of round 1 are not mutual"),
        ("Aa 1 1; 400", "line 1: in round 1, Aa is their own opponent"),
        ("Team 2 1500 2; 1\nBb 1 1; 1", "line 1: .* a number in the name"),
        ("Aa 1 2; +400\nBb 1 1; 300", "line 1: the score '\\+400'"),
        ("Aa 1 2; 400 350\nBb 1 1; 300", "line 1: Aa has a score in round 2, but no opponent"),
        ("Spring Open\nAa 1", "line 1: 'Spring Open' is not a player's line"),
        ("Aa 1 " + "0 " * 201, "number of rounds"),
        ("# nobody", "no players"),
    ],
)
def test_an_inconsistent_t_file_is_refused_with_its_line(text, told):
    with pytest.raises(InputError, match=told):
        read("a.t", text)


@pytest.mark.parametrize(
    ("name", "text", "told", "wins"),
    [
        ("a.t", "Aa 1 2; 400\n\nAA 1 1; 300", "line 3: there are two players called AA", [1, 0]),
        ("a.t", "Aa 1 2 2; 400 9\nBb 1 1 1; 300 00", "line 2: Bb has no score in round 2", [1, 0]),
        ("a.t", "Aa 1 2; 4\nBb 1 1; 3\nCc 1", "line 3: Cc is paired for 0 rounds", [1, 0, 0]),
        (
            "a.tou",
            "*M1.1.20 X\n*A\nAa 2400 2\nBb 300 3\nCc 2350 2\n***",
            "line 3: the pairings of round 1 are not mutual",
            [1, 1, 0],
        ),
        ("a.tou", "*M1.1.20 X\n*A\nAa 2400 2 2 1\nBb 300 1\n***", "line 4: Bb has 1 round", [2, 0]),
        ("a.tou", "*M1.1.20 X\n*A\nAa 2050 +2\nBye 0 1\n***", "line 4: Bye is no player", [1]),
        (
            "a.tou",
            "*M1.1.20 X\n*A\nAa 400 2\nBb 2300 1\n***",
            "line 3: in round 1, the marks",
            [1, 0],
        ),
        ("a.tou", "*M1.1.20 X\n*A\nAa\t2-10 +2\nBb -20 1", "cut short", [1, 0]),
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


def test_tou_columns_may_hold_short_scores_and_every_kind_of_bye():
    cells = " 2 50  +2 2001   1 1350   1 1000   1 0000   1   50   1"
    text = f"*N01.02.2031 X\n*A\n{'Team 2':20}{cells}\n{'Bb':20}    9   1\n*** END OF FILE ***"
    assert records(read("a.tou", text).event, 6)["team 2"] == (3.5, 1.5, 91)


@pytest.mark.parametrize("format", ["t", "tsh", "archive", "naspa", "csv", "xlsx", "tou"])
@settings(max_examples=settings().max_examples // 8)
@given(seed=st.integers(0, 10**6), method=st.sampled_from(["swiss", "round-robin"]))
def test_an_event_goes_out_and_comes_back_between_any_two_rounds(format, seed, method):
    run = Run(9, 5, method, teams="ABC", seed=seed)
    for round in range(1, run.chance.randint(2, 5)):
        run.meddle()
        run.finish(round)
    try:
        made = export(run.event, format)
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
        assert export(back, "t").content == export(run.event, "t").content


def test_three_figure_opponents_survive_a_tou_file():
    run = Run(120, 1).finish()
    assert records(read("a.tou", export(run.event, "tou").content).event) == records(run.event)


@pytest.mark.parametrize(
    ("name", "format", "told"),
    [
        ("Team 2", "t", "number standing alone"),
        ("Semi; Colon", "naspa", "semicolon"),
        ("李, 明", "naspa", "ASCII"),
        ("Łukasz Wąs", "tou", "only Western letters"),
        ("Bye", "csv", "cannot hold a player called Bye"),
        ("Sjöholm, Łucja", "naspa", "written as Sjoholm, Lucja"),
        ("Bartholomew Featherstonehaugh", "tou", "cut to 20 letters"),
        ("Łucja Wąs", "t", "UTF-8"),
    ],
)
def test_a_format_that_cannot_hold_a_name_says_so(name, format, told):
    run = Run(4, 1).finish()
    run.do(entrants.change_player, run[1], {"name": name})
    try:
        said = " ".join(export(run.event, format).notes)
    except InputError as error:
        said = str(error)
    assert told in said


def test_names_stay_text_in_sheets_and_pages():
    run, name = Run(4, 1).finish(), '=HYPERLINK("x")<script>'
    run.do(entrants.change_player, run[1], {"name": name})
    assert b"'=HYPERLINK" in export(run.event, "csv").content
    workbook = export(run.event, "xlsx").content
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(workbook)).read("xl/worksheets/sheet1.xml")
    for content in (export(run.event, "roster").content, workbook):
        assert any(name in cells for _, cells in read_sheets(content)[-1].rows)
    with zipfile.ZipFile(io.BytesIO(export(run.event, "site").content)) as site:
        pages = {file: site.read(file).decode() for file in site.namelist()}
    assert "&lt;script&gt;" in pages["index.html"] and not any(
        "<script" in x for x in pages.values()
    )
    links = {part.split('"')[0] for page in pages.values() for part in page.split('href="')[1:]}
    assert links - pages.keys() == {"data:,"}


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
