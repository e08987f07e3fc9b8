"""Two processes on PostgreSQL, while one is killed or the database restarts, again and again.

`make soak` gives the full run.
"""

import json
import os
import random
import re
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from threading import Event

import httpx
import psycopg
from daemons import Mail
from psycopg.rows import namedtuple_row
from serving import Served, best_move, eventually

from tilewright.game import events as ev
from tilewright.game.saved_games import game_from_dict

DATABASES = ["postgresql"]
FAULTS = int(os.environ.get("FAULTS", 6))


class Table:
    """Its players ask either process, and send each move until it is acknowledged."""

    def __init__(self, servers, players, game, chance):
        self.servers, self.players, self.game, self.chance = servers, players, game, chance
        self.acknowledged, self.sent_again = [], 0

    def ask(self, player, method, path, body=None):
        for tries in range(600):
            try:
                url = f"{self.chance.choice(self.servers).url}/api/games/{self.game}{path}"
                if (answer := player.request(method, url, json=body)).status_code not in (429, 503):
                    assert answer.is_success, answer.text
                    self.sent_again += bool(tries and body)
                    return answer.json()
            except httpx.TransportError:
                pass
            time.sleep(0.1)
        raise AssertionError("play did not resume")

    def play(self, stop):
        while not stop.wait(0.02):
            for player in self.players:
                view = self.ask(player, "GET", "")
                if not view["live"]:
                    self.game = (
                        self.ask(player, "POST", "/actions", {"action": "rematch"})["rematch"]
                        or self.game
                    )
                elif view["on_turn"] == view["you"]:
                    move = {"move": best_move(view), "version": view["version"], "request_id": "it"}
                    self.ask(player, "POST", "/actions", {"action": "move", **move})
                    self.acknowledged.append(
                        (
                            self.game,
                            view["version"] + 1,
                            view["you"],
                            move["move"],
                            view["awaiting_acceptance"],
                        )
                    )


def moves_in(step):
    told = {"played": "{play}", "exchanged": "-{tiles}", "passed": "-"}
    return [(x["seat"], told[x["event"]].format(**x)) for x in step if x["event"] in told]


def check_games(db):
    """Each replays to what its row says, with the turns in order. It returns their steps."""
    steps = defaultdict(dict)
    for row in db.execute("SELECT * FROM steps ORDER BY number"):
        steps[row.game][row.number] = json.loads(row.events)
    for row in db.execute("SELECT * FROM games").fetchall():
        assert list(steps[row.id]) == list(range(1, row.version + 1))
        listed = [event for step in steps[row.id].values() for event in step]
        state, events = game_from_dict(json.loads(row.head) | {"events": listed})
        scores = db.execute("SELECT score FROM seats WHERE game = %s ORDER BY seat", [row.id])
        assert state.scores == tuple(seat.score for seat in scores)
        assert (row.live, row.on_turn) == ((False, None) if state.ended else (True, state.on_turn))
        assert sum(isinstance(event, ev.Ended) for event in events) == (not row.live)
        assert all(one[0] != other[0] for one, other in pairwise(moves_in(listed)))
    return steps


def test_every_acknowledged_move_is_there_exactly_once(postgres, tmp_path):
    chance, stop, url, done = random.Random(1), Event(), postgres.url("faults"), Counter()
    with Mail(replies=False) as mail:
        options = f"--mail-from={mail.urls[0]}", f"--smtp={mail.urls[1]}"
        servers = [Served(tmp_path / name, *options, database=url) for name in "ab"]
        with servers[0] as host, servers[1], ThreadPoolExecutor(8) as threads:
            reader = host.member()
            reader.ask("PUT", "/mail", {"address": "reader@home.example"})
            secret = re.search(r"confirm=(\S+)", eventually(lambda: mail.received)[0].get_content())
            reader.ask("POST", "/mail/confirm", {"secret": secret[1]})
            begun = [host.pair(host.member(), host.member(), rated=True) for _ in range(2)]
            begun.append(host.pair(reader, days=1))
            for guest in (host.guest(), host.guest()):
                begun.append((guest, guest.ask("POST", "/games", {"level": "static"})["id"]))
            idle = [host.pair(minutes=1, overtime_limit=0) for _ in range(10)]
            with psycopg.connect(url) as db:  # so that their flags fall all through the run
                for number, (first, _, game) in enumerate(idle):
                    first.game(game)
                    sooner = "turn_began = turn_began - %(by)s, due = due - %(by)s, revision = 9"
                    by = max(55_000 - 100 * FAULTS * number, 0)
                    db.execute(
                        f"UPDATE games SET {sooner} WHERE id = %(id)s", {"by": by, "id": game}
                    )
            tables = [
                Table(servers, players, game, random.Random(game)) for *players, game in begun
            ]
            playing = [threads.submit(table.play, stop) for table in tables]
            try:
                for number in range(FAULTS):
                    moved = sum(len(table.acknowledged) for table in tables) + 5
                    eventually(
                        lambda n=moved: (
                            sum(len(x.acknowledged) for x in tables) > n
                            or any(x.done() for x in playing)
                        )
                    )
                    time.sleep(chance.uniform(0, 0.3))
                    if number % 3 == 2:
                        postgres.control(
                            "restart", f"--mode={chance.choice(['fast', 'immediate'])}"
                        )
                    else:
                        (victim := chance.choice(servers)).kill()
                        victim.start()
                    done["restarts" if number % 3 == 2 else "kills"] += 1
            finally:
                stop.set()
            for table in playing:
                table.result()
            with psycopg.connect(url, autocommit=True, row_factory=namedtuple_row) as db:
                owed = "SELECT id FROM games WHERE robot_to_move"
                owed += " UNION SELECT id FROM outbox WHERE due > 0"
                eventually(lambda: not db.execute(owed).fetchall())
                eventually(lambda: not any(host.stranger().game(x[2])["live"] for x in idle))
                steps = check_games(db)
                letters = {f"<tw.{x.id}@club.example>" for x in db.execute("SELECT id FROM outbox")}
                rated = "SELECT count(*) FROM games WHERE rated AND NOT live"
                counted = db.execute("SELECT sum(rated_games) FROM people").fetchone()[0]
                assert counted == 2 * db.execute(rated).fetchone()[0]
    acknowledged = [one for table in tables for one in table.acknowledged]
    for game, version, seat, move, accepts in acknowledged:
        assert moves_in(steps[game][version]) == [(seat, move)] * (not accepts)
    assert len({one[:2] for one in acknowledged}) == len(acknowledged) > FAULTS
    arrived = {
        (x["Message-ID"], x["Subject"], x.get_body(("plain",)).get_content()) for x in mail.received
    }
    assert letters <= {id for id, *_ in arrived} and len(arrived) == len({id for id, *_ in arrived})
    again = sum(table.sent_again for table in tables)
    assert again > 0
    print(f"\n{dict(done)}, {len(steps)} games, {len(acknowledged)} moves acknowledged,")
    print(f"{again} sent again; {len(arrived)} letters in {len(mail.received)} deliveries")
