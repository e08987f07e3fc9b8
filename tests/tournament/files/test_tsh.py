import json
import re

import pytest
from event_files import EVENTS, read, records, sample
from helpers import written

from tilewright import InputError
from tilewright.files.zips import zip_bytes
from tilewright.tournament.files import import_advice
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.exporter import export_event
from tilewright.tournament.files.importer import read_event, read_files
from tilewright.tournament.models import Prize, RoundPlan


def test_a_config_is_read_as_data_and_written_back_harmless(tmp_path):
    marker = tmp_path / "ran"
    code = f"perl system('touch {marker}')\nconfig a = `touch {marker}`\nconfig b = 1; die\n"
    imported = read("config.tsh", code + sample("archive.tsh"))
    event, [division] = imported.event, imported.event.all_divisions()
    assert [text.split(":")[0] for text in imported.warnings] == [
        f"config.tsh, line {n}" for n in (1, 2, 3)
    ]
    assert (event.settings.name, str(event.settings.date)) == ("Tidewater's Open", "2031-03-14")
    assert division.schedule[2] == RoundPlan("koth", 1, lag=1) and division.bands == (1, 2)
    assert division.prizes == (Prize(award="$40"), Prize("class", 1, "B", "A cup"))
    text = export_event(event, "archive").content.decode()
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
    back = export_event(found.event, "archive").content.decode()
    assert "pairing_system = 'manual'" in back and "rating_system = 'nsa'\n" in back


@pytest.mark.parametrize(("teams", "told"), [("XYXYXYXY", True), ("XXYYXYXY", False)])
def test_a_director_is_told_when_teammates_have_been_kept_apart(teams, told):
    lines = [
        f"P{n} 1500 {f'{(n ^ 1) + 1} ' * 6}; {'400 ' * 6}; team {team}\n"
        for n, team in enumerate(teams)
    ]
    advice = import_advice.import_advice(read("a.t", "".join(lines)).event)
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
    assert export_event(imported.event, "t").content.decode().splitlines() == [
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
    ],
)
def test_what_is_odd_but_readable_comes_with_a_warning(name, text, told, wins):
    imported = read(name, text)
    assert any(told in warning for warning in imported.warnings), imported.warnings
    assert [line[0] for line in records(imported.event, 9).values()] == wins


FOUR = """Quill, Ada 1850 2 4; 412 455
Marsh, Bo 1620 1 3; 388 377
Fenn, Cy 1400 4 2; 350 377
Lark, Di 990 3 1; 401 330
"""


@pytest.mark.parametrize(
    "whole",
    [FOUR, FOUR.replace("\n", "; p12 3 3; team North\n"), "#division B\n" + FOUR],
)
def test_a_file_that_is_cut_short_in_its_last_line_is_questioned(whole):
    assert not read("a.t", whole).warnings and not read("a.t", whole.rstrip()).warnings
    end = whole.rfind(" North") if "North" in whole else len(whole) - 2
    for length in range(whole.rfind("Lark") + 1, end + 1):
        try:
            said = " ".join(read("a.t", whole[:length]).warnings)
        except InputError as error:
            said = str(error)
        assert "cut short" in said, whole[:length]


@pytest.mark.parametrize("name", ["archive.tsh", "tourney.js"])
def test_an_archive_or_feed_that_is_cut_short_is_refused(name):
    with pytest.raises(InputError, match="cut short"):
        read(name, sample(name)[: sample(name).rfind("388")])


def duel(first, second, rating=1500):
    """Two players, who meet in each round."""
    rows = (("Aa", 2, first), ("Bb", 1, second))
    return "".join(
        f"{name} {rating} {f'{other} ' * len(scores)}; {' '.join(map(str, scores))}\n"
        for name, other, scores in rows
    )


@pytest.mark.parametrize(
    ("first", "second", "told"),
    [
        ([1, 0, 2, 1], [0, 1, 0, 1], "match points"),
        ([35, -120, 8, 260], [-35, 120, -8, -260], "spreads"),
        ([2412, 380, 2455, 1400], [388, 2401, 330, 1400], "mark for a win"),
    ],
)
def test_a_file_whose_numbers_are_mostly_no_scores_is_refused(first, second, told):
    with pytest.raises(InputError, match=f"line 1: most of these are not scores.*{told}"):
        read("a.t", duel(first, second))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (duel([95, 120, 60, 180] * 5, [110, 84, 141, 99] * 5), "20 of 20 games have a score under"),
        (duel([810, 745, 905, 690], [760, 880, 655, 702]), "4 of 4 games have a score over 700"),
        (duel([400, 410, 420, 430], [380, 38, 390, 400]), "line 2: Aa 410 to Bb 38 in round 2"),
        (FOUR.replace("1620", "16200"), "line 2: Marsh, Bo's 16200 is a very high rating"),
        (re.sub(r"(?<=[a-z] )(\d+)", r"9\g<1>0", FOUR), "They may be membership numbers"),
        (FOUR.replace("455", "455; initrec 5 2 300"), "line 1: initrec"),
    ],
)
def test_unlikely_numbers_get_one_warning_and_the_event_opens(text, told):
    [warning] = read("a.t", text).warnings
    assert told in warning


def test_wins_alone_may_be_recorded_where_the_settings_say_so():
    files = {"config.tsh": b"division A a.t\nconfig scores = 'WL'\n"}
    imported = read_files(files | {"a.t": duel([2, 2, 0, 2], [0, 0, 2, 0]).encode()})
    assert records(imported.event)["aa"][:2] == (3, 1)
    [warning] = imported.warnings
    assert "scores = 'WL' (only wins and losses) is not followed" in warning


def opponents(players, rounds):
    return [[(number ^ 1) + 1] * rounds for number in range(players)]


def t_text(players, rounds):
    return "".join(
        f"Aa 1500 {' '.join(map(str, met))}; {'400 ' * rounds}\n"
        for met in opponents(players, rounds)
    )


def large_files(kind, players, rounds):
    half = t_text(players // 2, rounds)
    declared = "division A a.t\ndivision B b.t\n"
    match kind:
        case "one":
            return {"a.t": t_text(players, rounds)}
        case "several":
            return {"a.t": half, "b.t": half}
        case "config":
            return {"config.tsh": declared, "a.t": half, "b.t": half}
        case "archive":
            parts = (f"#begin_file name={x}.t\n{half}#end_file name={x}.t\n" for x in "ab")
            return {"a.tsh": declared + "".join(parts)}
        case "naspa":
            return {"a.t": f"#division A\n{half}#division B\n{half}"}
        case "tou":
            rows = (f"Aa {f'1400 {met[0]} ' * rounds}\n" for met in opponents(players, rounds))
            return {"a.tou": f"*M01.01.2031 X\n*A\n 0\n{''.join(rows)}***"}
    cards = [{"name": "Aa", "pairings": met} for met in opponents(players, rounds)]
    return {"tourney.js": "newt=" + json.dumps({"divisions": [{"players": [None, *cards]}]})}


@pytest.mark.parametrize("kind", ["one", "several", "config", "archive", "naspa", "tou", "feed"])
@pytest.mark.parametrize(
    ("players", "rounds", "told"),
    [(5004, 100, "players times rounds"), (10_004, 1, "number of players"), (4, 201, "of rounds")],
)
def test_a_file_past_a_limit_is_refused_before_anyone_is_entered(
    kind, players, rounds, told, monkeypatch
):
    monkeypatch.delattr(EventBuilder, "add_player")
    with pytest.raises(InputError, match=told):
        read_files({name: x.encode() for name, x in large_files(kind, players, rounds).items()})


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Aa 1850 3 2; 412 455\nBb 1620 0 1; 50 388\nCc 1400 1 0; 377 5", "stops at the score 5"),
        ("Aa 1850 3 2; 412 455\nBb 1620 0 1; 300 388\nCc 1400 1 0; 377 30", "at the score 30"),
        ("Aa 1850 3 2; 412 455\nBb 1620 0 1; 50 388\nCc 1400 1 0; 377 -5", "at the score -5"),
        ("Aa 1 2 4; 412 455\nBb 1 1 3; 388\nCc 1 4 2; 350\nDd 1 3 1; 401", "no score for round 2"),
    ],
)
def test_a_last_line_with_no_end_is_questioned_if_it_may_be_cut(text, told):
    assert any(told in one and "cut short" in one for one in read("a.t", text).warnings)


def test_a_whole_last_line_with_no_end_is_not_questioned():
    text = "Aa 1850 3 2; 412 455\nBb 1620 0 1; 50 388\nCc 1400 1 0; 377 50"
    assert not read("a.t", text).warnings


def test_a_game_record_is_called_one():
    with pytest.raises(InputError, match="this is a game record"):
        read("final.gcg", "#player1 a Ann\n#player2 b Bo\n>a: ACHIRST 8G CAT +10 10\n")
