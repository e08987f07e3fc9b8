"""Two games that differ only in their hidden tiles must look the same from outside."""

import io
import json
import re
import secrets
import zipfile

import pytest
from events import Event
from file_servers import files_in
from live_boards import LiveBoard, row
from publications import in_folder, reaches
from serving import deal, hosted

from tilewright.site.backups import archive
from tilewright.site.core.web.application import build_app
from tilewright.site.live_boards.pages import OVERLAYS
from tilewright.site.play import actions

_VARYING = r'"(clock|ends_in)":-?\d+|"(made|joined)":"[^"]+"'
# These end the visit, or make something new by chance.
_LEFT_OUT = ("/api/sign-out", "/api/games", "/api/seeks", "/api/judge/stations")
_LEFT_OUT += ("/api/study/puzzles", "/api/study/quizzes", "/api/duplicate")


def text_of(answer):
    if not answer.content.startswith(b"PK"):
        return answer.text
    with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
        return str([archive.read(name) for name in archive.namelist()])


def all_that_is_seen(folder, rack, drawn, exchanged, *, as_opponent):
    deal(rack, "AEINRST", drawn, "EEIOO"[: len(exchanged)])
    with hosted(folder) as host:
        first, second, game = host.pair()
        first.move(game, "8G CAT")
        second.move(game, "-")
        first.move(game, f"-{exchanged}")
        first.ask("PUT", f"/games/{game}/notepad", {"text": rack})
        second.move(game, "-")
        viewer = second if as_opponent else host.guest()
        spots = [{"game": game}, {"game": game, "turn": 1}]
        bodies = [*spots, *({"at": at} for at in spots), {"at": spots[0], "move": "-"}, {}]
        bodies.append({"at": spots[0], "moves": ["-"]})
        bodies += [{"action": "move", "move": move} for move in ("7G ZZZ", "-QQ")]
        seen = []
        for route in build_app().routes:
            path = re.sub(r"{(game|seek)}", game, route.path).replace("{name}", first.name)
            for method in sorted(getattr(route, "methods", set()) - {"HEAD"}):
                if "{" not in path and (method != "POST" or path not in _LEFT_OUT):
                    for body in bodies if method == "POST" else [None]:
                        answer = viewer.request(method, host.url + path, json=body)
                        seen.append(f"{method} {path} {answer.status_code} {text_of(answer)}")
        with viewer.socket(game) as socket:
            seen.append(socket.recv(30))
        return [re.sub(_VARYING, "", x).replace(game, "").replace(host.url, "") for x in seen]


@pytest.mark.parametrize("as_opponent", [True, False])
def test_no_route_tells_anything_of_a_rack(tmp_path, as_opponent):
    one, other = (
        all_that_is_seen(tmp_path / rack, rack, drawn, swap, as_opponent=as_opponent)
        for rack, drawn, swap in (("CATQZXJ", "KVV", "QV"), ("CATBBMM", "PPW", "BW"))
    )
    assert len(one) > 150 and any('"exchange 2"' in text for text in one)
    assert one == other


def test_racks_open_at_the_end_and_not_while_the_last_play_awaits_a_challenge(host):
    players = host.pair()
    game, watcher = players[2], host.stranger()
    view = watcher.game(game)
    while view["live"]:
        assert not any(part["rack"] for part in (*view["players"], *view["sheet"]))
        assert watcher.refused("GET", f"/games/{game}/gcg")[0] == 403
        players[view["on_turn"]].move(game)
        view = watcher.game(game)
    assert all(line["rack"] for line in view["sheet"] if line["turn"])


def test_the_robots_rack_is_hidden_from_the_engine_that_gives_hints(host):
    deal("AEINRST", "QZXJKVV")
    guest = host.guest()
    game = guest.ask("POST", "/games", {"level": "static", "terms": {"first": "me"}})["id"]
    assert guest.ask("POST", "/analysis/position", {"game": game})["position"]["racks"][1] == []
    assert guest.ask("POST", "/analysis/moves", {"at": {"game": game}})["moves"][0]["score"] > 50
    assert guest.refused("POST", "/analysis/position", {"game": game, "turn": 2})[0] == 403
    assert host.guest().refused("POST", "/analysis/position", {"game": game})[0] == 403


def test_a_live_board_that_is_copied_out_is_still_closed_to_the_engine(host):
    deal("JOUSTAB", "AEINRST")
    first, second, game = host.pair()
    opening = {"at": {"cgp": first.game(game)["cgp"]}}
    assert first.refused("POST", "/analysis/moves", opening)[0] == 403
    assert host.guest().ask("POST", "/analysis/moves", opening)["moves"]
    first.move(game, "8D JOUST")
    at, friend = {"cgp": second.game(game)["cgp"]}, host.guest()
    bodies = {"try": {"at": at, "move": "-"}, "compare": {"at": at, "moves": ["-"]}}
    for path in ("moves", "search", "search/live", "try", "estimate", "compare"):
        assert friend.refused("POST", f"/analysis/{path}", bodies.get(path, {"at": at}))[0] == 403
    assert host.stranger().refused("POST", "/analysis/estimate", {"at": at})[0] == 403
    assert friend.refused("POST", "/analysis/search/stored", at)[0] == 403
    disguised = {"at": {"cgp": at["cgp"].replace("15/", "AA13/", 1)}}
    assert second.refused("POST", "/analysis/moves", disguised)[0] == 403
    copy = friend.upload(b">A: JOUST 8D JOUST +40 40\n>B: AEINRST - +0 0\n")
    assert friend.refused("POST", f"/games/{copy}/review", {})[0] == 403
    tried = {"turn": 2, "move": "E7 R.T"}
    assert friend.refused("POST", f"/games/{copy}/annotations/variations", tried)[0] == 403
    first.act(game, "resign")
    assert friend.ask("POST", "/analysis/moves", {"at": at})["moves"]


def test_tiles_are_drawn_by_the_systems_random_source(host):
    assert isinstance(actions._DRAW.args[0], secrets.SystemRandom)
    racks = {
        json.dumps(x[0].game(x[2])["players"][0]["rack"]) for x in (host.pair() for _ in range(5))
    }
    assert len(racks) > 1


def sheet_with(rack, drawn, other_rack, exchanged, note):
    return [
        row("8G CAT", rack, note=note),
        row(f"-{exchanged}", other_rack),
        row("8G CATS", f"+{drawn}"),
        row(rack=other_rack[2:]),
        row(rack="+A"),
    ]


_LIVE_SHEETS = (
    sheet_with("CATQZXJ", "SVV", "KWWYYFF", "KW", "Stuck with the Q"),
    sheet_with("CATEIR?", "SN?", "AEIOUDG", "AE", "A bingo is coming"),
)


def all_that_is_seen_of_a_live_board(host, owner, sheet, delay, folder):
    """Ask every route of an event, as a stranger, a player in the game and an assistant."""
    board = LiveBoard(host, Event(host.member(), 2, 1).pair())
    event = board.event
    player, assistant = event.hand_code(host.guest(), board.players[0]), host.guest()
    event.invite(assistant, "Assistant")
    board.set_up(delay=delay)
    board.save([row("8G CAT")])
    board.advised_view()
    board.pass_time(delay)
    board.save(sheet)
    board.advised_view()
    names = [
        "games",
        "standings",
        f"player-{board.players[0]}",
        f"game-{board.id}",
        f"game-{board.id}.json",
    ]
    values = {"{event}": [event.id], "{board}": ["1", board.id], "{game}": [board.id]}
    values |= {"{part}": OVERLAYS, "{page}": names, "{name}": names, "{role}": ["commentator"]}
    seen = []
    for route in build_app().routes:
        paths = [route.path] if "{event}" in route.path else []
        for name, choices in values.items():
            paths = list(dict.fromkeys(x.replace(name, y) for x in paths for y in choices))
        for path in (re.sub(r"{\w+}", "1", path) for path in paths):
            for method in sorted(getattr(route, "methods", set()) & {"GET", "POST"}):
                for viewer in (board.anyone, player, assistant):
                    answer = viewer.request(method, host.url + path, json=board.body([]))
                    text = answer.text.replace(getattr(viewer, "name", "no name"), "")
                    seen.append(f"{method} {path} {answer.status_code} {text}")
    with board.watching() as public:
        seen.append(json.dumps(public()))
    seen.append(text_of(event.director.get(f"{event.path}/export/site")))
    seen.append(published_text(owner, event, folder))
    varying = rf'{_VARYING}|"(at|when|now|who)":[^,}}]+|{event.id}|{event.director.name}'
    return [re.sub(varying, "", text) for text in seen]


def published_text(owner, event, folder):
    path = f"/publishing/event/{event.id}"
    owner.ask("PUT", path, in_folder(folder))
    reaches(owner, path, "current")
    owner.ask("DELETE", path)
    return str(sorted(files_in(folder).items()))


@pytest.fixture(scope="module")
def owner(host):
    return host.owner()


@pytest.mark.parametrize("delay", [0, 600])
def test_no_route_overlay_or_published_file_tells_anything_of_a_live_rack(
    host, owner, tmp_path, delay
):
    # Within a delay the moves are secret too, so there the two games have different ones.
    sheets = _LIVE_SHEETS[0], [*_LIVE_SHEETS[1][:2], row("8G CATER")] if delay else _LIVE_SHEETS[1]
    one, other = (
        all_that_is_seen_of_a_live_board(host, owner, sheet, delay, tmp_path / f"{number}")
        for number, sheet in enumerate(sheets)
    )
    shown = "8G CAT" if delay else "exchange 2"
    assert len(one) > 150 and shown in one[-1] and sum(shown in text for text in one) > 6
    for text, other_text in zip(one, other, strict=True):
        assert text == other_text


def test_a_downloaded_backup_has_no_live_rack_or_link_until_it_is_restored_at_home(
    tmp_path, database
):
    with hosted(tmp_path / "home") as host:
        board = LiveBoard(host)
        board.save(_LIVE_SHEETS[0])
        board.advised_view()
        downloaded = host.owner().post("/settings/backup")
    for secret in ("CATQZXJ", "Stuck with", board.commentator, board.annotator, '"held"'):
        assert secret not in text_of(downloaded)
    if database == "sqlite":
        (tmp_path / "backup.zip").write_bytes(downloaded.content)
        for folder, status in (("home", 200), ("elsewhere", 403)):
            archive.restore(tmp_path / folder, tmp_path / "backup.zip")
            with hosted(tmp_path / folder) as host:
                visitor = host.stranger()
                answer = visitor.get(f"{board.sheet_path}?key={board.annotator}")
                assert answer.status_code == status and ("CATQZXJ" in answer.text) == (
                    status == 200
                )
                assert len(visitor.ask("GET", f"{board.path}/boards/1")["sheet"]) == 3
