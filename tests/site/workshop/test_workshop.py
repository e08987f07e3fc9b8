import pytest
from helpers import ask
from serving import eventually, play_out

ROWS = ["=...#...=", *["........."] * 3, "'...-...\"", *["........."] * 2]
TILES = [{"letter": x, "count": 3, "points": n + 1} for n, x in enumerate("AEIORSTNL")]
SMALL = {"name": "Small", "rows": ROWS, "start": [4, 4], "tiles": TILES, "blanks": 1}


def test_a_design_is_played_on_against_a_person_and_a_robot_and_outlives_its_deletion(
    host, tmp_path
):
    maker = host.guest()
    design = maker.ask("POST", "/designs", SMALL)["id"]
    _, other, game = host.pair(maker, design=design, minutes=0)
    view = other.game(game)
    assert (view["rules"]["squares"], view["bag"], len(view["unseen"])) == (ROWS, 14, 21)
    robots = other.ask("POST", "/games", {"level": "club", "terms": {"design": design}})["id"]
    seek = maker.ask("POST", "/seeks", {"terms": {"design": design}})
    assert (seek["design"], other.refused("DELETE", f"/designs/{design}")[0]) == ("Small", 403)
    (rules := tmp_path / "small.toml").write_bytes(other.get(f"/designs/{design}/file").content)
    maker.ask("DELETE", f"/designs/{design}")
    assert other.refused("POST", f"/seeks/{seek['id']}/accept")[0] == 404
    for id, players in ((game, (maker, other)), (robots, (other,))):
        view = play_out(id, *players)
        assert not view["board"][0][4] and any(line["placed"] for line in view["sheet"])
    (record := tmp_path / "game.gcg").write_bytes(other.get(f"/games/{robots}/gcg").content)
    assert ask("replay", record, "--rules", rules)["warnings"] == []
    other.ask("POST", f"/games/{robots}/review", {"seconds": 0.05})
    eventually(lambda: other.ask("GET", f"/games/{robots}/review")["status"] in ("done", "failed"))
    assert other.ask("GET", f"/games/{robots}/review")["problem"] is None


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"rows": ["....", "..."]}, "row 2 has 3 squares"),
        ({"rows": []}, "number of rows"),
        ({"start": [0, 4]}, "starting square is blocked"),
        ({"rows": [".#...", "#....", *["....."] * 3], "start": [0, 0]}, "walled in"),
        ({"rows": ["..#..."] * 6, "start": [0, 0]}, "only 12 squares"),
        ({"rows": ["~" * 9] * 7}, "could multiply its word"),
        ({"tiles": TILES[:2]}, "number of tiles"),
        ({"tiles": [{"letter": x, "count": 9, "points": 1} for x in "QVJ"]}, "make no word"),
        ({"tiles": [*TILES, {"letter": "Ñ", "count": 1, "points": 1}]}, "not a letter"),
        ({"tiles": TILES + TILES[:1]}, "twice"),
        ({"blanks": 9}, "at most 3 blanks"),
    ],
)
def test_an_unplayable_design_is_refused_with_the_reason(host, change, reason):
    maker = host.guest()
    assert reason in maker.refused("POST", "/designs", SMALL | change)[1]
    assert maker.ask("GET", "/designs") == []


def test_a_design_is_changed_noted_and_kept_when_its_guest_signs_up(host):
    maker = host.guest()
    id = maker.ask("POST", "/designs", SMALL)["id"]
    walled = SMALL | {"rows": [".#.......", "##.......", *ROWS[2:]]}
    assert "1 square cannot be reached" in maker.ask("PUT", f"/designs/{id}", walled)["notes"][0]
    assert maker.refused("POST", "/designs", SMALL | {"name": "small"})[0] == 409
    maker.ask("POST", "/accounts", {"name": "Designer", "password": "long enough"})
    assert [one["drawing"]["rows"] for one in maker.ask("GET", "/designs")] == [walled["rows"]]
    fewer = maker.ask("POST", "/designs", SMALL | {"name": "Few", "tiles": TILES[:6]})["id"]
    assert (
        "too few" in maker.refused("POST", "/games", {"terms": {"design": fewer, "players": 3}})[1]
    )
