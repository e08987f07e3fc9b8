from helpers import ask, run, written

PAIR = "Quill, Ada 1800 2; 400; team North\nMarsh, Bo 1700 1; 350\n"


def test_a_division_is_given_its_own_rating_system_which_an_export_names(tmp_path):
    both = f"#division A\n{PAIR}#division B\n{PAIR.replace('Ada', 'Cy').replace('Bo', 'Di')}"
    event = tmp_path / "open.event"
    run("event", "import", written(tmp_path, "both.t", both), event)
    run("event", "set", event, "rating-system=naspa-club", "--division", "b")
    run("event", "set", event, "teams-apart-rounds=1,2")
    shown = " ".join(run("event", "set", event).stdout.split())
    assert "teams-apart-rounds 1 2" in shown and "rating-system of division B naspa-club" in shown
    assert [x["new"] for x in ask("rate", event)["players"][::2]] == [1808, 1802]
    said = run("event", "export", event, "naspa", tmp_path / "naspa.txt").stderr
    assert "It leaves out teams and the rating system." in said

    assert "one setting of its own" in run("event", "set", event, "seed=2", "-d", "B").stderr
    run("event", "set", event, "rating-system=", "--division", "B")
    assert [x["new"] for x in ask("rate", event)["players"][::2]] == [1808, 1808]


def test_an_export_takes_the_encoding_of_what_it_reads(tmp_path):
    source, out = tmp_path / "a.t", tmp_path / "roster.csv"
    source.write_bytes("Wąs, Łucja 1800 2; 400\nMarsh, Bo 1700 1; 350\n".encode("cp1250"))
    assert run("event", "export", source, "roster", out, "--encoding", "cp1250").returncode == 0
    assert "Wąs, Łucja" in out.read_text("utf-8")
