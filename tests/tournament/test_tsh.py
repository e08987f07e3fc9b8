import pytest
from event_files import EVENTS, read, records, sample
from helpers import written

from tilewright import InputError
from tilewright.files.zips import zip_bytes
from tilewright.tournament.files import takeover
from tilewright.tournament.files.exporting import export
from tilewright.tournament.files.importing import read_event, read_files
from tilewright.tournament.pieces import Prize, Step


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
    ],
)
def test_what_is_odd_but_readable_comes_with_a_warning(name, text, told, wins):
    imported = read(name, text)
    assert any(told in warning for warning in imported.warnings), imported.warnings
    assert [line[0] for line in records(imported.event, 9).values()] == wins
