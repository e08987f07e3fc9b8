from helpers import ask, run, written

PAIR = "Quill, Ada 1800 2; 400; team North\nMarsh, Bo 1700 1; 350\n"


def test_a_division_is_given_its_own_rating_system_which_an_export_names(tmp_path):
    both = f"#division A\n{PAIR}#division B\n{PAIR.replace('Ada', 'Cy').replace('Bo', 'Di')}"
    event = tmp_path / "open.event"
    run("event", "import", written(tmp_path, "both.t", both), event)
    run("event", "set", event, "rating-system=naspa-club", "--division", "b")
    run("event", "set", event, "teams-apart-rounds=1,2")
    shown = " ".join(run("event", "set", event).stdout.split())
    assert "teams-apart-rounds 1, 2" in shown and "rating-system of division B naspa-club" in shown
    assert [x["new"] for x in ask("rate", event)["players"][::2]] == [1808, 1802]
    said = run("event", "export", event, "naspa", tmp_path / "naspa.txt").stderr
    assert "It leaves out teams and the rating system." in said

    assert "three settings of its own" in run("event", "set", event, "seed=2", "-d", "B").stderr
    run("event", "set", event, "rating-system=", "--division", "B")
    assert [x["new"] for x in ask("rate", event)["players"][::2]] == [1808, 1808]


def test_a_division_has_its_own_spread_cap_though_tsh_has_one_for_all(tmp_path):
    def spreads(file):
        return [x["standings"][0]["spread"] for x in ask("standings", file)["divisions"]]

    names = (("A", "Ada", "Bo"), ("B", "Cy", "Di"), ("C", "Ed", "Flo"))
    text = "".join(f"#division {x}\n{PAIR.replace('Ada', a).replace('Bo', b)}" for x, a, b in names)
    event = tmp_path / "open.event"
    run("event", "import", written(tmp_path, "all.t", text), event)
    run("event", "set", event, "spread-caps=40")
    said = run("event", "set", event, "spread-caps=20", "-d", "B").stdout
    run("event", "set", event, "spread-caps=0", "-d", "C")
    assert "Division B caps spread at 20" in said and spreads(event) == [40, 20, 50]
    assert "tsh has one spread cap" in run("event", "export", event, "tsh", tmp_path / "tsh").stderr
    assert spreads(tmp_path / "tsh/config.tsh") == [40, 40, 40]
    assert "sets spread_cap" in run("standings", tmp_path / "tsh/b.t").stderr


def test_an_export_takes_the_encoding_of_what_it_reads(tmp_path):
    source, out = tmp_path / "a.t", tmp_path / "roster.csv"
    source.write_bytes("Wąs, Łucja 1800 2; 400\nMarsh, Bo 1700 1; 350\n".encode("cp1250"))
    assert run("event", "export", source, "roster", out, "--encoding", "cp1250").returncode == 0
    assert "Wąs, Łucja" in out.read_text("utf-8")


def test_sessions_byes_and_swiss_are_set_in_plain_words_and_undone(tmp_path):
    event, field = (
        tmp_path / "open.event",
        "".join(f"{x}x {1800 - n} ;\n" for n, x in enumerate("ABCDEFG")),
    )
    run("event", "import", written(tmp_path, "a.t", field), event)
    assert "lowest|highest|countdown" in run("event", "set", event, "bye-order=top").stderr
    run("event", "set", event, "session-breaks=3", "bye-order=Highest")
    run("event", "set", event, "bye-spread=75", "-d", "A")
    said = run("event", "schedule", event, 6, "--method", "swiss", "--swiss-order", "neighbours")
    assert "Swiss, neighbours" in said.stdout and "A break follows round 3." in said.stdout
    assert ask("pair", event, "--rounds", 6)["bye"] == 1
    run("event", "undo", event)
    run("event", "undo", event)
    shown = " ".join(run("event", "set", event).stdout.split())
    assert "bye-order highest Who is first in line" in shown and "of division A" not in shown
