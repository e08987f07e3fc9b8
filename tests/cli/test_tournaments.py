import json

from helpers import DATA, ask, run, written

EVENTS = DATA / "events"


def test_the_three_questions_answer_in_json_and_leave_the_file_alone(tmp_path):
    text = "Aa 1800 2 3; 400 350\nBb 1900 1 0; 380 0\nCc 1725 0 1; 0 410\n"
    file = written(tmp_path, "a.t", text)
    [division] = ask("standings", file)["divisions"]
    lines = [
        (x["rank"], x["name"], x["wins"], x["losses"], x["spread"]) for x in division["standings"]
    ]
    assert lines == [(1, "Cc", 1, 0, 60), (2, "Aa", 1, 1, -40), (3, "Bb", 0, 1, -20)]
    paired = ask("pair", file, "--method", "swiss")
    assert (sorted(*paired["games"]), paired["bye"]) == ([2, 3], 1)
    rated = ask("rate", file, "--system", "classic")["players"]
    assert [(x["old"], x["new"]) for x in rated] == [(1800, 1801), (1900, 1890), (1725, 1737)]
    assert file.read_text() == text


def test_pair_keeps_games_made_by_hand_and_leaves_out_those_who_are_off(tilewright, tmp_path):
    written(tmp_path, "a.t", "Aa 5 4\nBb 4\nCc 3;; off -50\nDd 2 1\nEe 1\n")
    paired = json.loads(tilewright("pair a.t --method koth --json"))
    assert (sorted(map(sorted, paired["games"])), paired["bye"]) == ([[1, 4], [2, 5]], None)
    assert "--rounds" in tilewright("pair a.t --method cop", code=2)
    assert "Did you mean swiss" in tilewright("pair a.t --method swis", code=2)


def test_a_whole_event_in_the_terminal(tilewright, tmp_path):
    written(
        tmp_path,
        "roster.csv",
        "Name,Rating\n"
        + "".join(
            f"{x} Player,{1900 - 100 * n}\n" for n, x in enumerate(("Ada", "Bo", "Cy", "Di", "Ed"))
        ),
    )
    tilewright("event new s.event date=2031-03-14 bye-spread=75")
    assert "exists already" in tilewright("event new s.event", code=2)
    for line in (
        "add s.event roster.csv",
        "schedule s.event 2 --method koth --final 1",
        "prize s.event place $50",
    ):
        tilewright(f"event {line}")
    assert "seed 1 meets seed 2" in tilewright("event pair s.event")
    assert "Ada Player is 1–0, +35" in tilewright(
        "event score s.event ada 412 (QUIZZED 118) bo 377 35"
    )
    assert "--correct" in tilewright("event score s.event 2 400 300", code=2)
    assert "--yes" in tilewright("event score s.event 3 -5 4 300", code=2)
    typed = run("event", "score", tmp_path / "s.event", stdin="3 400 4 300 99\n\n3 400 300\n")
    assert (
        typed.returncode == 2
        and "line 1: 400 to 300" in typed.stderr
        and "complete" in typed.stdout
    )
    for line in (
        "score s.event --correct bo 420 ada 412",
        "withdraw s.event di",
        "undo s.event",
        "withdraw s.event ed",
        "pair s.event",
        "forfeit s.event di",
        "score s.event cy 400 390",
        "pair s.event",
        "score s.event cy 300 400",
    ):
        tilewright(f"event {line}")
    assert "wins the final" in tilewright("event show s.event")
    assert "Di Player withdraws from round 2 (undone)" in tilewright("event history s.event")
    [latest] = json.loads(tilewright("event history s.event --top 1 --json"))["actions"]
    assert "Cy Player 300" in latest["summary"] and not latest["undone"]
    assert json.loads(tilewright("event show s.event -o s.html --json")) == {"file": "s.html"}
    for page in (
        "pairings",
        "wall-chart",
        "prizes",
        "chances",
        "ratings",
        "statistics",
        "slips",
        "players",
        "ada",
    ):
        assert "Player" in tilewright(f"event show s.event {page}")
    for line in (
        "export s.event tsh out",
        "import out/config.tsh back.event",
        "export back.event naspa sent.txt",
        "show s.event slips --output slips.html",
    ):
        tilewright(f"event {line}")
    assert "Ada Player 1900 2 0 3; 412 50 400" in (tmp_path / "sent.txt").read_text()
    assert "would be lost" in tilewright("event export s.event csv s.event", code=2)


def test_a_list_over_a_sheet_of_many_events_is_published_and_compared(tilewright, tmp_path):
    games = "Date,Event,Player 1,Score 1,Player 2,Score 2\n"
    games += "2/3/31,Late,Aa,400,Cc,300\n1/3/31,Early,Aa,400,Bb,300\n"
    written(tmp_path, "games.csv", games)
    written(tmp_path, "start.csv", "Name,Rating\nAa,1500\nBb,1500\nCc,1510\n")
    command = "ratings list games.csv --system classic --from start.csv"
    assert "day or the month first" in tilewright(command, code=2)
    listed = json.loads(
        tilewright(f"{command} --date-order dmy --output new.csv --site site --json")
    )
    assert [(x["event"], x["new"]) for x in listed["players"][0]["changes"]] == [
        ("Early", 1510),
        ("Late", 1520),
    ]
    assert sum("<svg" in page.read_text("utf-8") for page in (tmp_path / "site").iterdir()) == 3
    assert json.loads(tilewright("ratings offset start.csv new.csv --json"))["mean"] == 0
    assert "0.500" in tilewright(f"{command} --date-order dmy --explain aa")
    assert "newcomer" in tilewright("rate", EVENTS / "a.t", "--explain", "cy")


def test_what_windows_does_otherwise(tilewright, tmp_path):
    written(tmp_path, "roster.csv", "Name,Division\nØrn Aas,Con\nBo Berg,Con\n")
    for line in ("new s.event", "add s.event roster.csv", "meet s.event 1 2"):
        tilewright(f"event {line}")
    piped = "\ufeffØrn 400 Bo 300\r\n"
    scored = run("event", "score", tmp_path / "s.event", stdin=piped, PYTHONIOENCODING="ascii")
    assert scored.returncode == 0, scored.stderr
    assert len(json.loads(tilewright("ratings list *.event --json"))["players"]) == 2
    assert "no such file" in tilewright("ratings list *.tou", code=2)
    assert json.loads(tilewright("event export s.event t --json")) == {"file": "_con.t"}
    tilewright("event export s.event tsh out")
    assert {file.name for file in (tmp_path / "out").iterdir()} == {"config.tsh", "_con.t"}
    assert json.loads(tilewright("standings out --json"))["divisions"][0]["name"] == "Con"


def test_fairness_runs_on_more_cores_than_it_can_use(tilewright, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 128)
    assert "Swiss" in tilewright("fairness --players 8 --rounds 3 --events 10 --method swiss")


def test_a_change_to_an_event_answers_in_json_with_what_it_added(tilewright):
    def added(line, *more):
        return json.loads(tilewright(f"event {line} --json", *more))

    assert added("new s.event bye-spread=75")["settings"]["bye_spread"] == 75
    [entered] = added("add s.event", "Ada Quill 1700", "Bo Marsh 1600")["actions"]
    assert (entered["number"], entered["undone"]) == (2, False)
    added("schedule s.event 1")
    added("pair s.event")
    [scored] = added("score s.event quill 412 377")["actions"]
    assert "412" in scored["summary"] and added("set s.event")["actions"] == []
    assert added("history s.event")["actions"][-1] == scored


def test_taking_over_from_tsh_keeps_its_files_and_says_what_comes_next(tilewright, tmp_path):
    text = "Aa 1800 2 2; 400 350; newr 1801 1790\nBb 1900 1 1; 380 410\n"
    written(tmp_path, "a.t", text)
    tilewright("event import a.t s.event")
    assert "tilewright event schedule s.event 3" in tilewright("event pair s.event", code=2)
    assert "Aa is 1–1, -30;" in tilewright("event score s.event aa 410 380 -r 1 --correct")
    assert ".html" in tilewright("event show s.event standings -o s.pdf", code=2)
    for _ in range(2):
        tilewright("event export s.event t")
    assert [(x.name, x.read_text()) for x in tmp_path.glob("*.old")] == [("a.t.1.old", text)]


def test_a_correction_does_not_guess_its_round(tilewright, tmp_path):
    text = (
        "Aa 1800 2 3; 400 350\nBb 1900 1 4; 380 390\nCc 1725 4 1; 300 410\nDd 1500 3 2; 420 333\n"
    )
    written(tmp_path, "a.t", text)
    assert "event schedule s.event 3" in tilewright("event import a.t s.event")
    assert "comes first" in tilewright("event import t.event a.t", code=2)
    tilewright("event schedule s.event 3")
    tilewright("event pair s.event")
    assert "--round" in tilewright("event score s.event --correct Aa 400 420", code=2)
    mended = tilewright("event score s.event --correct Aa 400 Bb 420")
    assert "Round 1:" in mended and "Round 3 stays as it was paired" in mended


def test_a_slip_names_its_division_and_never_replaces_a_word_or_a_penalty(tilewright, tmp_path):
    roster = "Name,Rating,Division\nAda Quill,1900,Open\nBo Marsh,1800,Open\n"
    written(tmp_path, "roster.csv", f"{roster}Cy Tern,900,Novice\nDi Fay,800,Novice\n")
    for line in ("new s.event", "add s.event roster.csv"):
        tilewright(f"event {line}")
    for division in ("Open", "Novice"):
        tilewright(f"event schedule s.event 1 --division {division}")
        tilewright(f"event pair s.event --division {division}")
    assert "N2 Di Fay" in tilewright("event show s.event slips")
    assert "Di Fay is 1–0" in tilewright("event score s.event n2 400 (OX 52) n1 380")
    refusal = tilewright("event score s.event n2 400 (OX 62) 380", code=2)
    assert "OX 52" in refusal and "--correct" in refusal
    assert "OX for 62" in tilewright("event score s.event --correct n2 400 (OX 62) 380")

    def sheet(penalties, code=0):
        headings = "Round,Player 1,Score 1,Player 2,Score 2,Penalty 1,Penalty 2"
        written(tmp_path, "r.csv", f"{headings}\n1,Di Fay,400,Cy Tern,380,{penalties}\n")
        return tilewright("event score s.event --sheet r.csv", code=code)

    sheet("10,")
    sheet(",5")
    assert "already has a penalty of 10 for Di Fay" in sheet("20,5", code=2)
