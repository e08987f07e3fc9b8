import pytest
from clubs import store_rows_of_release
from helpers import ask, run, written

from tilewright.cli.club.options import open_clubs
from tilewright.club.models import ClubSettings
from tilewright.sheets.writer import xlsx_bytes

SHEET = "Date,Player 1,Score 1,Player 2,Score 2\n4/3/2031,Ada,412,Bo,377\n5/3/2031,bo,300,ADA,300\n"


def test_a_report_stores_nothing_and_says_what_it_left_out(home, tmp_path):
    sheet = written(tmp_path, "results.csv", SHEET + "6/3/2031,Ada,four,Cy\x1b[2J,300\n")
    refused = run("club", "report", sheet)
    assert refused.returncode and "--date-order" in refused.stderr
    report = ask("club", "report", sheet, "--date-order=dmy")
    ada = {"name": "Ada", "games": 2, "wins": 1.5, "spread": 35, "average": 356, "high_game": 412}
    assert report["players"][0] == ada | {"nights": 2}
    assert [x[:5] for x in report["warnings"]] == ["row 4"]
    night = run("club", "report", sheet, "--date-order=dmy", "--page=night-2031-03-04")
    assert "1. Ada 1–0, +35" in night.stdout and "\x1b" not in night.stdout + night.stderr
    assert not list(home.glob("*.db*"))


@pytest.mark.slow
def test_a_club_goes_in_and_out(home, tmp_path):
    sheet = written(tmp_path, "results.csv", SHEET)
    assert "--new" in run("club", "import", "Ours", sheet, "--date-order=dmy").stderr
    assert ask("club", "import", "Ours", sheet, "--date-order=dmy", "--new")["new"] == 2
    ask("club", "export", "Ours", tmp_path / "all.xlsx")
    assert ask("club", "import", "Ours", tmp_path / "all.xlsx")["known"] == 2
    ask("club", "export", "Ours", tmp_path / "site")
    assert "Ada" in (tmp_path / "site" / "index.html").read_text("utf-8")
    ask("club", "export", "Ours", tmp_path / "site")
    written(tmp_path, "index.html", "Our own page")
    assert "would be lost" in run("club", "export", "Ours", tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "Our own page"
    for page, title in (("ad", "Ada"), ("2031-03-04", "4 March 2031"), ("lad", "A page is")):
        shown = run("club", "show", "our", page)
        assert title in shown.stdout + shown.stderr


def test_a_score_sheet_has_every_tile_of_its_set(tmp_path):
    assert run("club", "score-sheet", tmp_path / "sheet.html", "--tiles=french").returncode == 0
    grid = (tmp_path / "sheet.html").read_text("utf-8").split('class="grid"')[1].split("</div>")[0]
    assert (grid.count("<span>"), grid.count("<span>E<")) == (102, 15)


def test_members_are_merged_and_parted_and_an_import_is_corrected_and_undone(home, tmp_path):
    def games(score):
        return [
            ["Date", "Player 1", "Score 1", "Player 2", "Score 2"],
            ["2020-01-07", "Jon Smith", score, "Bo", 377],
        ]

    listed = [["Name", "Rating"], ["Jon Smith", 1400], ["Jonathan Smith", 1950]]
    sheet = written(tmp_path, "old.xlsx", xlsx_bytes({"Games": games(412), "Members": listed}))
    ask("club", "import", "Ours", sheet, "--new")
    merge = "club", "merge", "Ours", "jonathan", "smith, jon"
    assert "--keep rating=1950 or --keep rating=1400" in run(*merge).stderr
    assert ask(*merge, "--keep", "rating=1950") == {"member": "Jonathan Smith", "into": "Jon Smith"}
    assert ask("club", "members", "Ours")["members"][1]["rating"] == 1950
    ask("club", "split", "Ours", "Jon Smith", "Jonathan Smith")
    found = ask("club", "members", "Ours")
    assert ([x["rating"] for x in found["members"]], found["alike"]) == ([0, 1400, 1950], [])

    sheet = written(tmp_path, "new.xlsx", xlsx_bytes({"Games": games(421)}))
    again = "club", "import", "Ours", sheet
    assert "import with --similar-rows correct" in " ".join(run(*again, "--preview").stdout.split())
    assert "gets Jon Smith 421, Bo 377" in run(*again, "--similar-rows=correct").stdout
    assert ask("club", "undo-import", "Ours", 2) == {"removed": 0, "reverted": 1, "kept": 1}


@pytest.mark.slow
def test_an_undo_asks_about_games_that_version_0_1_0_may_have_imported_twice(home):
    with open_clubs() as (database, repository):
        store_rows_of_release(
            database, repository.create(ClubSettings("Ours"), None), "two-imports"
        )
    undo = "club", "undo-import", "Ours", 1
    assert "may have had 2 games of this one too" in run(*undo).stderr
    assert ask(*undo, "--uncertain=remove") == {"removed": 2, "reverted": 0, "kept": 0}
    assert [x["games"] for x in ask("club", "show", "Ours", "all-time")["players"]] == [1, 1]
