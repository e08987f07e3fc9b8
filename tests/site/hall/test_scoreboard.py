"""What the scoreboard says of each player."""

from events import Event


def scoreboard(event, *fields):
    [division] = event.director.ask("GET", f"{event.path}/scoreboard")
    lines = {x["name"][-2:]: tuple(x[field] for field in fields) for x in division["lines"]}
    return division["title"], lines


def test_the_scoreboard_follows_results_pairings_byes_and_withdrawals(host):
    event = Event(host.member(), 5, 3)  # Aa to Ae, whose ids are 2 to 6
    prizes = [{"kind": "place", "place": 1}, {"kind": "class", "band": "B"}, {"kind": "high-win"}]
    event.act("change-division", division=1, prizes=prizes)
    event.act("change-player", player=4, band="B")
    for player, opponent in ((2, 5), (3, 4), (6, None)):
        event.act("meet", round=1, player=player, opponent=opponent)
    title, lines = scoreboard(event, "place", "prize", "next_opponent", "next_board")
    assert title == "Before round 1"
    assert (lines["Aa"], lines["Ae"]) == ((1, "", "v Player, Ad", 1), (5, "", "Bye", None))

    event.act("score", round=1, player=5, score=450, against=350)
    title, lines = scoreboard(event, "last_result", "last_opponent", "next_round")
    assert title == "Round 1 so far"
    assert lines["Aa"] == ("L 350–450", "v Player, Ad", None)
    assert (lines["Ab"], lines["Ae"]) == (("", "", 1), ("W +50", "Bye", None))

    event.act("score", round=1, player=3, score=400, against=400)
    event.act("withdraw", player=2)
    event.act("meet", round=2, player=5, opponent=6)
    assert scoreboard(event, "place", "record", "spread", "prize", "next_opponent") == (
        "After round 1",
        {
            "Ad": (1, "1–0", "+100", "1st place", "v Player, Ae"),
            "Ae": (2, "1–0", "+50", "", "v Player, Ad"),
            "Ab": (3, "½–½", "0", "", ""),
            "Ac": (3, "½–½", "0", "Class B", ""),
            "Aa": (5, "0–1", "-100", "", "Withdrawn"),
        },
    )
    event.act("settings", ranking="high-score")
    assert scoreboard(event, "points")[1]["Ad"] == ("450 points",)


def test_nobody_is_marked_for_a_prize_before_their_first_result(host):
    event = Event(host.member(), 6, 3).pair()
    event.act("change-division", division=1, prizes=[{"kind": "place", "place": x} for x in (1, 2)])
    event.act("score", round=1, player=2, score=450, against=350)
    assert [name for name, (prize,) in scoreboard(event, "prize")[1].items() if prize] == ["Aa"]
