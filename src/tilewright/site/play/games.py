"""Starts games and takes their turns. Each change is stored before it is answered."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import SystemRandom
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from tilewright.engine.levels import check_level
from tilewright.engine.robot import RobotDecision
from tilewright.errors import InputError
from tilewright.game import events as ev
from tilewright.game.game import create_players
from tilewright.game.moves import Play
from tilewright.game.rules import Rules
from tilewright.game.state import initial_state
from tilewright.game.typed_moves import parse_typed_move
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.core import rate_limits
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person, get_person
from tilewright.site.core.schemas import new_id
from tilewright.site.core.uptime import Uptime
from tilewright.site.core.word_lists import WordListService
from tilewright.site.play import actions, deadlines, ratings
from tilewright.site.play.actions import Action
from tilewright.site.play.game_repository import Tables, Writing
from tilewright.site.play.game_view import GameView, absences, game_view
from tilewright.site.play.listings import undecided
from tilewright.site.play.live_game import Seat, Table
from tilewright.site.play.presence import Presence
from tilewright.site.play.tables import games, seats
from tilewright.site.play.terms import Terms, check_may_play, settle
from tilewright.site.workshop.workshop import Workshop

MOST_LIVE_GAMES = 30  # of one person
_OVERDUE = select(games.c.id).where(games.c.due <= bindparam("now"))
_log = logging.getLogger("tilewright")


class Tried(NamedTuple):
    move: str
    text: str
    points: int
    words: list[str]
    version: int


class Games:
    def __init__(
        self,
        tables: Tables,
        uptime: Uptime,
        presence: Presence,
        lists: WordListService,
        workshop: Workshop,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._tables, self._uptime, self._presence = tables, uptime, presence
        self._lists, self._workshop, self._limits = lists, workshop, allowed
        self.on_robots_turn: Callable[[Table], object] = lambda _: None
        # Of a game by correspondence, in the transaction that changes it. It was None at its start.
        self.on_change: Callable[[Writing, Table | None, Table], object] = lambda *_: None

    def settle(self, terms: Terms) -> tuple[Rules, Lexicon]:
        return settle(terms, self._workshop.design(terms.design) if terms.design else None)

    def view(self, viewer: Person | None, game: str) -> GameView:
        self._presence.hear_of([game])
        return self.view_of(viewer, self._tables.get(game))

    def view_of(self, viewer: Person | None, table: Table) -> GameView:
        you = table.seat_of(viewer)
        self._presence.note(table, you)
        seen = [self._presence.seen(table, seat) for seat in range(len(table.seats))]
        view = game_view(table, you, self._uptime.now(), seen)
        if view.clock_runs and not self._clock_runs(table):
            return view.model_copy(update={"clock_runs": False})
        return view

    def _clock_runs(self, table: Table) -> bool:
        """No clock runs while moves cannot be stored."""
        return table.clock_runs and self._uptime.is_running

    def is_as_seen(self, view: GameView) -> bool:
        """Whether all are still at the table, and nothing has changed. Its viewer is noted."""
        table = self._tables.cached(view.id, view.revision)
        if not table or table.revision > view.revision or any(x.away for x in view.players):
            return False
        if view.clock_runs != self._clock_runs(table):
            return False
        self._presence.note(table, view.you)
        seen = [self._presence.seen(table, seat) for seat in range(len(table.seats))]
        return not any(absences(table, self._uptime.now(), seen))

    def start_against_robot(self, person: Person, level: str, terms: Terms) -> GameView:
        check_level(level)
        check_may_play(person, terms)
        rules, lexicon = self.settle(terms)
        self._limits.spend(rate_limits.NEW_GAMES, person)
        self._lists.prepare(rules, lexicon).result()
        self._lists.prepare(rules, lexicon, level)
        with self._tables.writing() as writing:
            robots = [ratings.robot_of(writing.db, level)] * (terms.players - 1)
            players = in_order_of_play(person, robots, terms)
            table = self.start(writing, players, rules, lexicon, terms.rated)
        return self.view_of(person, self.announced(table))

    def start(
        self,
        writing: Writing,
        players: Sequence[Person],
        rules: Rules,
        lexicon: Lexicon,
        rated: bool,
    ) -> Table:
        for person in players:
            _check_room(writing, person)
        players = _told_apart(players)
        named = create_players([ev.Player("", x.name, ratings.level_of(x)) for x in players])
        state = initial_state(ev.Started(named, rules, lexicon.name, lexicon.digest))
        table = Table(new_id(), state, (), tuple(map(Seat.of, players)), live=True, rated=rated)
        table = table.after(actions.referee(table).deal(state, ()))
        table = replace(table, turn_began=self._uptime.now())
        table = writing.add(replace(table, due=deadlines.due(table)))
        if table.by_correspondence:
            self.on_change(writing, None, table)
        return table

    def act(
        self, person: Person, game: str, action: Action, request: str | None = None
    ) -> GameView:
        """`request` is stored with the turn, for a caller that has its own way to know it again."""
        self._limits.spend(rate_limits.MOVES, person)
        now = self._uptime.now()  # before any wait for the database, which is not the player's time
        if action.action == "challenge":
            _load_words(self._tables.get(game))
        with self._tables.writing(None) as writing:
            before = table = writing.get(game)
            too_late = False
            seat = _seat_of(table, person)
            request = request or (action.request_id and f"{seat} {action.fingerprint()}")
            if action.action == "rematch":
                table = self._rematch(writing, table, seat)
            elif not (
                request and action.version != table.version and writing.has_had(game, request)
            ):
                table = actions.after_action(table, seat, action, max(now, table.turn_began))
                too_late = actions.ran_out(before, table)
                table = self._save(writing, before, table, None if too_late else request)
        self.announced(table)
        if table.rematch and not before.rematch:
            self.announced(self._tables.get(table.rematch))
        if too_late:
            raise ConflictError("the time ran out first")
        return self.view_of(person, table)

    def try_play(self, person: Person, game: str, typed: str) -> Tried:
        """A play as people type it, placed and scored. Its words are not judged."""
        self._limits.spend(rate_limits.LOOKUPS, person)
        table = self._tables.get(game)
        if not table.live or _seat_of(table, person) != table.state.on_turn:
            raise ConflictError("it is not your turn" if table.live else "the game is over")
        position = table.state.position(open_racks=False)
        if not isinstance(move := parse_typed_move(typed, position), Play):
            raise InputError("that is not a play, such as 8d WORD")
        play, board = position.board.place(move), position.board
        words = list(map("".join, board.words(play)))
        return Tried(str(play), board.spelled_out(play), board.score(play), words, table.version)

    def take_robots_turn(self, game: str, version: int, decision: RobotDecision) -> None:
        """Nothing is done if the game has moved on, so a turn is never taken twice."""
        with self._tables.writing(None) as writing:
            table = writing.get(game)
            if table.robot_to_move and table.version == version:
                after = actions.after_robot(table, decision, self._uptime.now())
                table = self._save(writing, table, after)
        self.announced(table)

    def call_off(self, game: str) -> None:
        """End a game with no result, as when a tournament's desk takes back its pairing."""
        with self._tables.writing(None) as writing:
            if (table := writing.get(game)).live:
                self._save(writing, table, actions.cancelled(table))

    def ever_came(self, table: Table, seat: int) -> bool:
        """Whether the player in this seat has opened the game or taken a turn in it."""
        with self._tables.database.reading() as db:
            return bool(self._times_seen(db, table, seat)) or _has_moved(table, seat)

    def _times_seen(self, db: Connection, table: Table, seat: int) -> list[int]:
        """When this process last saw a player at the table, and when any process did."""
        stored = select(seats.c.seen).where(seats.c.game == table.id, seats.c.seat == seat)
        return [
            at for at in (self._presence.seen(table, seat), db.scalar(stored)) if at is not None
        ]

    def end_overdue(self) -> None:
        with self._tables.database.reading() as db:
            overdue = db.scalars(_OVERDUE, {"now": self._uptime.now()}).all()
        for game in overdue:
            try:
                self._end_if_overdue(game)
            except InputError as error:  # one damaged game must not stop the others' clocks
                _log.warning(f"The game {game} cannot be ended: {error}")

    def _end_if_overdue(self, game: str) -> None:
        with self._tables.writing(None) as writing:
            table, now = writing.get(game), self._uptime.now()
            if table.due is None or table.due > now:
                return  # another process has seen to it
            seat = table.state.on_turn
            seen = self._times_seen(writing.db, table, seat)
            # Nobody could be at the table before the server was.
            due = deadlines.due(table, max(self._uptime.started, *seen, 0))
            if due is None or due > now:
                writing.save(table, replace(table, due=due))
            else:
                came = bool(seen) or _has_moved(table, seat)
                self._save(writing, table, deadlines.when_overdue(table, now, ever_came=came))

    def _save(
        self, writing: Writing, before: Table, table: Table, request: str | None = None
    ) -> Table:
        table = actions.unless_settled(table)
        if before.live and not table.live:
            table = ratings.rate(writing.db, table)
        table = writing.save(before, replace(table, due=deadlines.due(table)), request)
        if table.by_correspondence:
            self.on_change(writing, before, table)
        return table

    def _rematch(self, writing: Writing, table: Table, seat: int) -> Table:
        if table.live:
            raise ConflictError("this game is not over yet")
        if table.rematch:
            return table
        if any(one.person is None for one in table.seats):
            raise ConflictError("a player has left this game, so there can be no rematch")
        if not actions.is_agreed(table, seat, "rematch"):
            return writing.save(table, actions.with_offer(table, seat, "rematch"))
        players = [get_person(writing.db, one.person or 0) for one in table.seats]
        self._limits.spend(rate_limits.NEW_GAMES, players[seat])
        players.append(players.pop(0))
        new = self.start(writing, players, table.state.rules, table.lexicon, table.rated)
        return writing.save(table, replace(table.without_offers(), rematch=new.id))

    def announced(self, table: Table) -> Table:
        if table.robot_to_move:
            self.on_robots_turn(table)
        return table


def in_order_of_play(asker: Person, others: Sequence[Person], terms: Terms) -> list[Person]:
    chance = SystemRandom()
    players = chance.sample(others, len(others))
    places = {"me": 0, "opponent": len(others), "random": chance.randint(0, len(others))}
    players.insert(places[terms.first], asker)
    return players


def _seat_of(table: Table, person: Person) -> int:
    if (seat := table.seat_of(person)) is None:
        raise ForbiddenError("you are watching this game, not playing in it")
    return seat


def _has_moved(table: Table, seat: int) -> bool:
    return any(line.event.seat == seat for line in table.state.sheet)


def _told_apart(players: Sequence[Person]) -> list[Person]:
    """One robot may have several seats."""
    return [
        replace(one, name=f"{one.name.split()[0]} {players[: at + 1].count(one)}")
        if players.count(one) > 1
        else one
        for at, one in enumerate(players)
    ]


def _load_words(table: Table) -> None:
    """Outside the transaction: if the cache has been cleared, this takes seconds."""
    table.lexicon._graph(table.state.rules.tiles.alphabet)


def _check_room(writing: Writing, person: Person) -> None:
    playing = select(func.count()).select_from(games.join(seats))
    if person.kind != "robot" and (
        writing.db.execute(playing.where(games.c.live, undecided(person.id))).one()[0]
        >= MOST_LIVE_GAMES
    ):
        raise InputError(f"{person.name} has {MOST_LIVE_GAMES} games going, which is the limit")
