from helpers import ask, run, written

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
