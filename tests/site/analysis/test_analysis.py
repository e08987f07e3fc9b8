import json

import pytest
from helpers import CAT, DATA, HARD_ENDGAME
from serving import eventually

from tilewright import Position
from tilewright.site.core import rate_limits
from tilewright.site.core.people import Person, get_person_by_name

AT = {"cgp": f"{CAT} ?DEGOUW/ 0/10 0"}


def test_all_moves_come_a_page_at_a_time(host, engine):
    guest, expected = host.guest(), engine.moves(Position.from_cgp(AT["cgp"]), None, sort="score")
    page = guest.ask(
        "POST", "/analysis/moves", {"at": AT, "sort": "score", "offset": 40, "count": 5}
    )
    assert page["total"] == len(expected)
    assert [one["move"] for one in page["moves"]] == [str(one.move) for one in expected[40:45]]


def test_moves_can_be_listed_by_win_chance(host, engine):
    expected = engine.evaluate(Position.from_cgp(AT["cgp"]), None)
    page = host.guest().ask("POST", "/analysis/moves", {"at": AT, "sort": "win", "offset": 3})
    assert (page["total"], page["evaluator"]) == (len(expected), "network")
    listed = [(one["move"], one["win"]) for one in page["moves"]]
    assert listed == [(str(one.move), one.win) for one in expected[3:53]]


def test_a_simulation_reports_as_it_goes_and_takes_ones_own_move(host):
    at = {"cgp": f"{CAT} AEIILOU/ 0/10 0"}
    asked = {"at": at, "seconds": 2, "add": ["9G OIL"]}
    with host.guest().stream("POST", "/analysis/search/live", json=asked) as answer:
        *so_far, last = map(json.loads, answer.iter_lines())
    assert last["done"] and any(one["moves"] and not one["done"] for one in so_far)
    assert [one["phony"] for one in last["moves"] if one["move"] == "9G OIL"] == [True]


def test_hanging_up_stops_a_search(host):
    asked = {"at": {"cgp": HARD_ENDGAME}, "seconds": 120}
    with host.guest().stream("POST", "/analysis/search/live", json=asked) as answer:
        next(answer.iter_lines())
    eventually(lambda: not host.site.pool._busy and not host.site.limits._held, 30)


def test_an_endgame_is_solved(host):
    position = Position.from_cgp((DATA / "endgames.tsv").read_text().split("\n")[1].split("\t")[0])
    found = host.guest().ask(
        "POST", "/analysis/search", {"at": {"cgp": position.to_cgp()}, "seconds": 60}
    )
    best = found["moves"][0]
    assert (found["kind"], best["proven"], best["equity"]) == (
        "endgame",
        True,
        25,
    )


def test_a_variation_goes_on_with_the_opponents_real_rack(host):
    guest = host.guest()
    game = guest.upload(b">A: JOUSTAB 8D JOUST +40 40\n>B: ADEGOW? E7 W.OD +8 8\n")
    tried = guest.ask("POST", "/analysis/try", {"at": {"game": game, "turn": 1}, "move": "8G JBU"})
    assert (tried["not_in_list"], tried["position"]["scores"]) == (["JBU"], [0, 24])
    assert ["".join(rack) for rack in tried["position"]["racks"]] == ["?ADEGOW", "AOST"]
    assert "lacks Z" in guest.refused("POST", "/analysis/try", {"at": AT, "move": "9G ZO"})[1]


@pytest.mark.parametrize(("kind", "start"), [("svg", b"<svg"), ("png", b"\x89PNG")])
def test_a_position_is_drawn(host, kind, start):
    assert host.guest().post(f"/analysis/picture?format={kind}", json=AT).content.startswith(start)


def test_a_name_is_never_taken_for_a_file(host, tmp_path):
    (words := tmp_path / "words.txt").write_text("CAT\nCATS\n")
    (rules := tmp_path / "r.toml").write_text("minutes = 3\n")
    guest = host.guest()
    for terms in ({"word_list": str(words)[-100:]}, {"rules": str(rules)[-100:]}):
        assert guest.refused("POST", "/games", {"terms": terms})[0] == 404
    named = {"cgp": f"{AT['cgp']} lex {words};"}
    assert guest.ask("POST", "/analysis/position", named)["word_list"] == "open"


def test_engine_time_runs_out_for_one_account_alone(host):
    greedy, other = host.member(), host.member()
    with host.site.database.reading() as db:
        host.site.limits.charge(
            rate_limits.ENGINE_SECONDS, Person.of(get_person_by_name(db, greedy.name)), 3000
        )
    asked = {"at": AT, "seconds": 0.1}
    status, cause = greedy.refused("POST", "/analysis/search", asked)
    assert status == 429 and "engine time" in cause
    assert other.ask("POST", "/analysis/search", asked)["done"]


def test_a_repeatable_search_values_the_added_moves_alike_each_time(host):
    guest, asked = host.guest(), {"at": AT, "seconds": 0.1, "add": ["-"], "repeatable": True}
    first, second = (guest.ask("POST", "/analysis/search", asked) for _ in range(2))
    assert first == second and first["moves"][0]["win"] > first["moves"][-1]["win"]
    assert "-" in [move["move"] for move in first["moves"]]


def test_a_whole_event_is_reviewed_and_summed_by_event_and_phase(host):
    keeper = host.guest()
    missed = b">Ann: AEINRST 8G SAT +6 6\n>Bo: DEGOUWZ G8 .WZ +15 15\n>Ann: EINRBCD -BCD +0 6\n"
    for event, content in (
        ("Open", missed),
        ("Open", missed + b"#note x\n"),
        ("Club", b">ANN: QI 8G QI +22 22\n"),
    ):
        keeper.upload(content, event=event, word_list="open")
    assert keeper.ask("POST", "/library/reviews", {"event": "Open", "seconds": 0.1})["queued"] == 2
    eventually(lambda: not keeper.ask("GET", "/library")["waiting"])
    assert keeper.ask("POST", "/library/reviews", {"event": "Open", "seconds": 0.1})["queued"] == 0
    ann, bo = (keeper.ask("GET", f"/library/insights?player={name}") for name in ("ann", "bo"))
    assert [(x["name"], x["games"], x["phonies_let_by"]) for x in ann["events"]] == [("Open", 2, 2)]
    assert ann["overall"]["equity_loss"] > 60 and ann["phases"][0]["missed_bingos"] >= 2
    assert (bo["overall"]["phonies"], bo["phases"][0]["phonies"]) == (2, 2)
