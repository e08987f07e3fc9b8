"""How the terminal says that it read a sheet, and takes corrections."""

from helpers import ask, run, written
from workbooks import xls


def test_the_layout_is_printed_and_a_question_names_the_option_that_settles_it(tmp_path):
    sheet = written(
        tmp_path, "a.csv", "Opponent,Player,Score 1,Score 2,Hall\nBo,Ada,412,388,West\n"
    )
    asked = run("standings", sheet)
    assert asked.returncode == 2 and "could belong to the player in A" in asked.stderr
    example = asked.stderr.split("to be checked, is ")[1].strip()
    assert (
        ask("standings", sheet, "--columns", example)["divisions"][0]["standings"][0]["name"]
        == "Bo"
    )
    done = run("standings", sheet, "--columns", "player-score=Score 1")
    assert done.stdout.index("Ada") < done.stdout.index("Bo")
    assert done.stderr.splitlines() == [
        "It was read as one game to a row, with headings in row 1: opponent=A, player=B, "
        "player-score=C, opponent-score=D.",
        "Warning: this column was not read: E ('Hall')",
    ]


def test_a_roster_takes_an_encoding_and_a_tab(tmp_path):
    event, roster = tmp_path / "a.event", tmp_path / "roster.csv"
    run("event", "new", event)
    roster.write_bytes("Name,Rating\nŁucja Żółć,1500\n".encode("cp1250"))
    added = run("event", "add", event, roster, "--encoding", "cp1250")
    assert "Entered Łucja Żółć" in added.stdout and "read as cp1250" in added.stderr
    lists = {
        name: [["Name", "Rating"], ["Łucja Żółć", n]] for name, n in (("A", 1600), ("B", 1700))
    }
    (tmp_path / "lists.xls").write_bytes(xls(lists))
    assert "--tab" in run("event", "fill", event, tmp_path / "lists.xls").stderr
    run("event", "fill", event, tmp_path / "lists.xls", "--tab", "B")
    assert ask("standings", event)["divisions"][0]["standings"][0]["rating"] == 1700


def test_a_club_is_asked_once_for_the_year(home, tmp_path):
    text = "Date,Player,Score,Opponent,Score\n22-Dec,Ada,412,Bo,388\n5-Jan,Ada,400,Bo,300\n"
    sheet = written(tmp_path, "a.csv", text)
    assert "--year" in run("club", "import", "Ours", sheet, "--new").stderr
    stored = ask("club", "import", "Ours", sheet, "--new", "--year", "2020")
    assert stored["dates"] == ["2020-12-22", "2021-01-05"] and "date=A" in stored["layout"][0]
