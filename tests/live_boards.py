"""A live board on a running site, as its director and its annotator use it."""

import json
from contextlib import contextmanager

from events import Event
from serving import eventually
from sqlalchemy import select

from tilewright import Engine, Game
from tilewright.site.live_boards.repository import LiveBoardRepository
from tilewright.site.live_boards.tables import live_board_versions as versions


def row(move="", rack="", **more):
    return {"move": move, "rack": rack, **more}


def played_game(seed=1):
    """A whole game between two engines, as rows with their racks, and its final scores."""
    game, engine, rows = Game(["A", "B"], seed=seed), Engine(), []
    while not game.over:
        if game.awaiting_acceptance:
            game.accept()
            continue
        position = game.position()
        move = engine.best(position).move
        rows.append(
            row(position.board.describe(move).replace("exchange ", "-"), "".join(position.rack))
        )
        game.play(move)
    return rows, list(game.scores)


class LiveBoard:
    def __init__(self, host, event=None, round=1, board=1):
        self.host, self.anyone = host, host.stranger()
        self.event = event or Event(host.member(), 4, 3).pair()
        self.director, self.path = self.event.director, f"/live/{self.event.id}"
        setup = self.director.ask("POST", f"{self.path}/setup")
        self.annotator, self.commentator = setup["annotator_key"], setup["commentator_key"]
        self.players = next(x for x in self.event.games(round) if x["board"] == board)["players"]
        self.id = "-".join(map(str, (round, *sorted(self.players))))
        self.sheet_path, self.version, self.rows = f"{self.path}/sheets/{self.id}", 0, []

    def body(self, rows, **more):
        return {"version": self.version, "first": self.players[0], "rows": rows} | more

    def save(self, rows, **more):
        path = f"{self.sheet_path}?key={self.annotator}"
        saved = self.anyone.ask("PUT", path, self.body(rows, **more))
        self.version, self.rows = saved["version"], rows
        return saved

    def add(self, move="", rack="", **more):
        return self.save([*self.rows, row(move, rack, **more)])

    def end(self, is_over=True):
        ending = {"version": self.version, "is_over": is_over}
        return self.anyone.ask("POST", f"{self.sheet_path}/ending?key={self.annotator}", ending)

    def set_up(self, **settings):
        return self.director.ask("PATCH", f"{self.path}/setup", settings)

    def view(self, key="", board=None):
        return self.anyone.ask("GET", f"{self.path}/boards/{board or self.id}?key={key}")

    def moves(self, key="", board=None):
        return [line["text"] for line in self.view(key, board)["sheet"]]

    def advised_view(self):
        """What a commentator sees once the engine has answered.

        It takes the latest version first, so the one that a delay shows is waited for too.
        """
        unanswered = select(versions.c.number).filter_by(event=self.event.id, pairing=self.id)
        unanswered = unanswered.where(versions.c.advice.is_(None))
        eventually(lambda: not self.host.site.database.first(unanswered, {}))
        eventually(lambda: self.view(self.commentator)["players"][0]["win"] is not None)
        return self.view(self.commentator)

    def pass_time(self, seconds):
        self.host.wind_on(seconds)
        self.host.site[LiveBoardRepository].release_due()

    @contextmanager
    def watching(self, key="", board=None):
        """Yield a function that waits for the next view on a socket."""
        with self.anyone.socket(
            f"{self.event.id}/boards/{board or self.id}", "live", key
        ) as socket:

            def next_view():
                while not (view := json.loads(socket.recv(60))):
                    pass
                return view

            yield next_view
