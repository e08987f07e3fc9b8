import json

from serving import non_word
from sqlalchemy import select

from tilewright.site.duplicate.sessions import DuplicateSessions
from tilewright.site.duplicate.tables import sittings


def deal_of(host, view):
    row = host.site.database.first(select(sittings).filter_by(id=view["id"]), {})
    return host.site[DuplicateSessions].load_deal(row.deal)


def step(person, view, action, **more):
    return person.ask("POST", f"/duplicate/{view['id']}/steps", {"action": action, **more})


def refusal(person, view, action, **more):
    return person.refused("POST", f"/duplicate/{view['id']}/steps", {"action": action, **more})[1]


def play_alone(host, person, view, missing=()):
    deal = deal_of(host, view)
    for number, round in enumerate(deal.rounds, 1):
        assert (view["round"], view["rack"], view["top"]) == (
            number,
            list(round.rack),
            deal.top(number - 1),
        )
        move = "" if number in missing else str(round.top)
        view = step(person, view, "submit", move=move, final=True, round=number)
        view = step(person, view, "next", round=number) if view["phase"] == "shown" else view
    return view


def test_a_game_alone_is_scored_against_the_top_and_is_nobody_elses_to_see(host):
    guest = host.guest()
    view = guest.ask("POST", "/duplicate", {})
    assert host.guest().refused("GET", f"/duplicate/{view['id']}")[0] == 403
    view = play_alone(host, guest, view, missing=[2])
    [own], top, lost = view["standings"], view["top"], view["rounds"][1]["top"]["points"]
    assert (view["phase"], own["total"], own["behind"]) == ("over", top - lost, lost)
    assert own["share"] == round(1 - lost / top, 4)


def test_a_room_hides_every_answer_until_its_round_closes_and_runs_to_its_end(host):
    ada, bo, cy = host.guest(), host.guest(), host.guest()
    view = ada.ask("POST", "/duplicate", {"kind": "room", "seconds": 60})
    path, deal = f"/duplicate/{view['id']}", deal_of(host, view)
    assert step(bo, view, "join")["rack"] == [] and "only the host" in refusal(bo, view, "next")
    step(cy, view, "join")
    view = step(ada, view, "next")
    top, phony = str(deal.rounds[0].top), "8G " + non_word(view["rack"])
    unaware = bo.ask("GET", path)
    step(ada, view, "submit", move=top)
    with host.stranger().socket(view["id"], of="duplicate") as socket:
        assert top not in (heard := socket.recv(30)) and json.loads(heard)["rounds"] == []
    assert bo.ask("GET", path) | {"revision": 0, "ends_in": 0} == unaware | {
        "revision": 0,
        "ends_in": 0,
    }
    assert "lacks" in refusal(bo, view, "submit", move="8G ZZZZ")
    own = step(bo, view, "submit", move=phony, final=True)["yours"]
    assert own["points"] > 0 and own["phonies"] == []
    assert "is final" in refusal(bo, view, "submit", move=top)
    cgp = f"{'/'.join(['15'] * 15)} {''.join(view['rack'])}/ 0/0 0"
    assert cy.refused("POST", "/analysis/moves", {"at": {"cgp": cgp}})[0] == 403
    assert cy.refused("GET", "/words/about/QI")[0] == 403

    host.pass_time(61)
    assert "time for that round is up" in refusal(cy, view, "submit", move=top, round=1)
    view = bo.ask("GET", path)
    assert [one["total"] for one in view["standings"]] == [deal.rounds[0].score, 0, 0]
    assert view["rounds"][0]["yours"]["phonies"] == [phony[3:]]
    step(cy, view, "leave")
    for round in deal.rounds[1:]:
        host.pass_time(9)
        for player in (ada, bo):
            view = step(player, view, "submit", move=str(round.top), final=True)
    assert view["phase"] == "over"
    assert [one["behind"] for one in view["standings"]] == [0, deal.rounds[0].score, deal.top()]


def test_the_days_contest_is_one_game_for_all_with_one_go_each(host):
    ada, bo, daily = host.member(), host.member(), {"kind": "daily", "seconds": 600}
    assert host.guest().refused("POST", "/duplicate", daily)[0] == 403
    first, second = (one.ask("POST", "/duplicate", daily) for one in (ada, bo))
    assert (first["rack"], first["seconds"]) == (second["rack"], 120)
    done = play_alone(host, ada, first, missing=[1])
    assert ada.ask("POST", "/duplicate", daily)["id"] == first["id"]
    assert bo.refused("GET", f"/duplicate/{first['id']}")[0] == 403
    board = bo.ask("GET", "/duplicate")["daily"]
    assert [(x["name"], x["last"]) for x in board["standings"]] == [(ada.name, None)]
    play_alone(host, bo, second)
    ranked = ada.ask("GET", "/duplicate")["daily"]["standings"]
    assert [(x["rank"], x["you"], x["behind"]) for x in ranked] == [
        (1, False, 0),
        (2, True, done["rounds"][0]["top"]["points"]),
    ]


def test_a_step_that_is_sent_twice_is_taken_once_and_leaving_shows_no_top(host):
    guest = host.guest()
    view = guest.ask("POST", "/duplicate", {})
    top = deal_of(host, view).rounds[0]
    for action, more in [("submit", {"move": str(top.top), "final": True})] * 2 + [
        ("next", {})
    ] * 2:
        view = step(guest, view, action, round=1, **more)
    assert (view["round"], view["standings"][0]["total"]) == (2, top.score)
    view = step(guest, view, "leave")
    assert (view["phase"], len(view["rounds"]), view["rack"]) == ("over", 1, [])


def test_a_host_who_leaves_hands_the_room_on(host):
    ada, bo = host.guest(), host.guest()
    view = ada.ask("POST", "/duplicate", {"kind": "room"})
    step(bo, view, "join")
    assert not step(ada, view, "leave")["entered"]
    assert step(bo, view, "next")["phase"] == "open"
