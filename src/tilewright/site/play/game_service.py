"""Starts games, takes their turns and ends overdue ones. Every change is stored at once."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import SystemRandom
from typing import NamedTuple

import xxhash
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
from tilewright.site.play import actions, ratings
from tilewright.site.play.deadlines import apply_timeout, next_deadline
from tilewright.site.play.game_repository import GameRepository, GameTransaction
from tilewright.site.play.game_view import game_view, who_is_away
from tilewright.site.play.live_game import LiveGame, Seat
from tilewright.site.play.presence import Presence
from tilewright.site.play.schemas import GameActionRequest, GameTerms, GameView
from tilewright.site.play.summaries import undecided_seats
from tilewright.site.play.tables import games, seats
from tilewright.site.play.terms import check_may_play, resolve_terms
from tilewright.site.workshop.service import Workshop

MAX_LIVE_GAMES = 30  # for each person
_OVERDUE = select(games.c.id).where(games.c.due <= bindparam("now"))
_ChangeHook = Callable[[Connection, LiveGame | None, LiveGame], object]
_log = logging.getLogger("tilewright")


class PlayPreview(NamedTuple):
    move: str
    text: str
    points: int
    words: list[str]
    version: int


@dataclass
class GameService:
    """Runs the site's games, for the API and for every other way of playing."""

    repository: GameRepository
    uptime: Uptime
    presence: Presence
    word_lists: WordListService
    workshop: Workshop
    limiter: rate_limits.RateLimiter
    tile_sources: actions.TileSources

    def __post_init__(self) -> None:
        # Called after each commit that may have left a robot on turn.
        self.on_robot_turn: Callable[[LiveGame], object] = lambda _: None
        # Called inside each transaction that changes a game by correspondence, with the game as it
        # was (None at its start) and as it is.
        self.on_correspondence_change: _ChangeHook = lambda *_: None

    def resolve_terms(self, terms: GameTerms) -> tuple[Rules, Lexicon]:
        """Return the rules and word list for a new game's settings, with any custom board."""
        return resolve_terms(terms, self.workshop.load(terms.design) if terms.design else None)

    def view(self, viewer: Person | None, game_id: str) -> GameView:
        self.presence.load_shared([game_id])
        return self.view_of(viewer, self.repository.get(game_id))

    def view_of(self, viewer: Person | None, game: LiveGame) -> GameView:
        """Return a loaded game as the viewer may see it. Mark a viewing player as present."""
        you = game.seat_of(viewer)
        self.presence.mark_seen(game, you)
        view = game_view(game, you, self.uptime.now(), self.presence.last_seen(game))
        if view.clock_runs and not self.uptime.is_running:  # since moves cannot be stored
            return view.model_copy(update={"clock_runs": False})
        return view

    def is_view_current(self, view: GameView) -> bool:
        """Return whether `view` is up to date and no player is away. Mark its viewer present."""
        game = self.repository.cached(view.id, view.revision)
        if not game or game.revision > view.revision or any(x.away for x in view.players):
            return False
        if view.clock_runs != (game.clock_runs and self.uptime.is_running):
            return False
        self.presence.mark_seen(game, view.you)
        return not any(who_is_away(game, self.uptime.now(), self.presence.last_seen(game)))

    def start_against_robot(self, person: Person, level: str, terms: GameTerms) -> GameView:
        check_level(level)
        check_may_play(person, terms)
        rules, lexicon = self.resolve_terms(terms)
        self.limiter.spend(rate_limits.NEW_GAMES, person)
        self.word_lists.prepare(rules, lexicon).result()
        self.word_lists.prepare(rules, lexicon, level)
        with self.repository.writing() as transaction:
            robots = [ratings.get_or_create_robot(transaction.db, level)] * (terms.players - 1)
            players = order_players(person, robots, terms)
            game = self.start(transaction, players, rules, lexicon, terms.rated)
        self.on_robot_turn(game)
        return self.view_of(person, game)

    def start(
        self,
        transaction: GameTransaction,
        players: Sequence[Person],
        rules: Rules,
        lexicon: Lexicon,
        rated: bool,
    ) -> LiveGame:
        """Deal and store a new game. The players are given in their order of play."""
        for person in players:
            _check_live_game_limit(transaction.db, person)
        players = _number_repeated_robots(players)
        named = create_players([ev.Player("", x.name, ratings.robot_level(x)) for x in players])
        state = initial_state(ev.Started(named, rules, lexicon.name, lexicon.digest))
        taken = tuple(Seat(x.name, x.id, x.kind, x.rating) for x in players)
        game = LiveGame(new_id(), state, (), taken, live=True, rated=rated)
        game = game.after(actions.referee(game, self.tile_sources.for_game(game)).deal(state, ()))
        game = replace(game, turn_began=self.uptime.now())
        game = transaction.add(replace(game, due=next_deadline(game)))
        if game.by_correspondence:
            self.on_correspondence_change(transaction.db, None, game)
        return game

    def act(
        self, person: Person, game_id: str, request: GameActionRequest, key: str | None = None
    ) -> GameView:
        """Apply and store a player's action. A turn that is sent twice is taken only once.

        `key` identifies the repeat. It defaults to a hash of the request, if that has a request id.
        """
        self.limiter.spend(rate_limits.MOVES, person)
        now = self.uptime.now()  # read first, so that waiting for the database costs no clock time
        if request.action == "challenge":
            # Load the words outside the transaction, since with an empty cache it takes seconds.
            game = self.repository.get(game_id)
            game.lexicon._graph(game.state.rules.tiles.alphabet)
        with self.repository.writing(None) as transaction:
            before = game = transaction.get(game_id)
            seat, too_late = _require_seat(game, person), False
            key, is_stale = key or _request_key(seat, request), request.version != game.version
            if request.action == "rematch":
                game = self._offer_rematch(transaction, game, seat)
            elif not (key and is_stale and transaction.has_request(game_id, key)):
                now, tile_source = max(now, game.turn_began), self.tile_sources.for_game(game)
                game = actions.apply_action(game, seat, request, now, tile_source)
                too_late = actions.ran_out_of_time(before, game)
                game = self._save(transaction, before, game, None if too_late else key)
        self.on_robot_turn(game)
        if game.rematch and not before.rematch:
            self.on_robot_turn(self.repository.get(game.rematch))
        if too_late:
            raise ConflictError("the time ran out first")
        return self.view_of(person, game)

    def preview_play(self, person: Person, game_id: str, typed: str) -> PlayPreview:
        """Place and score a typed play without making it, and without judging its words."""
        self.limiter.spend(rate_limits.LOOKUPS, person)
        game = self.repository.get(game_id)
        if not game.live or _require_seat(game, person) != game.state.on_turn:
            raise ConflictError("it is not your turn" if game.live else "the game is over")
        position = game.state.position(open_racks=False)
        if not isinstance(move := parse_typed_move(typed, position), Play):
            raise InputError("that is not a play, such as 8d WORD")
        play, board = position.board.place(move), position.board
        text, words = board.spelled_out(play), list(map("".join, board.words(play)))
        return PlayPreview(str(play), text, board.score(play), words, game.version)

    def take_robot_turn(self, game_id: str, version: int, decision: RobotDecision) -> None:
        """Store a robot's move, unless the game has moved on from the `version` that it saw."""
        with self.repository.writing(None) as transaction:
            game = transaction.get(game_id)
            if game.robot_to_move and game.version == version:
                now, tile_source = self.uptime.now(), self.tile_sources.for_game(game)
                after = actions.apply_robot_turn(game, decision, now, tile_source)
                game = self._save(transaction, game, after)
        self.on_robot_turn(game)

    def cancel(self, game_id: str) -> None:
        """End a game with no result, as when a tournament's director takes back its pairing."""
        with self.repository.writing(None) as transaction:
            if (game := transaction.get(game_id)).live:
                self._save(transaction, game, actions.cancel(game))

    def has_shown_up(self, game: LiveGame, seat: int) -> bool:
        """Return whether the player in this seat has ever opened the game or taken a turn in it."""
        with self.repository.database.reading() as db:
            return bool(self.presence.sightings(db, game, seat)) or _has_moved(game, seat)

    def end_overdue(self) -> None:
        """Time out every game whose deadline has passed."""
        with self.repository.database.reading() as db:
            overdue = db.scalars(_OVERDUE, {"now": self.uptime.now()}).all()
        for game_id in overdue:
            try:
                self._end_if_overdue(game_id)
            except InputError as error:  # one damaged game must not stop the others' clocks
                _log.warning(f"The game {game_id} cannot be ended: {error}")

    def _end_if_overdue(self, game_id: str) -> None:
        with self.repository.writing(None) as transaction:
            game, now = transaction.get(game_id), self.uptime.now()
            if game.due is None or game.due > now:
                return  # another process has dealt with it
            seat = game.state.on_turn
            seen = self.presence.sightings(transaction.db, game, seat)
            # An absence counts only from the server's start, since nobody could come before it.
            due = next_deadline(game, max(self.uptime.started, *seen, 0))
            if due is None or due > now:
                transaction.save(game, replace(game, due=due))
            else:
                showed_up = bool(seen) or _has_moved(game, seat)
                self._save(transaction, game, apply_timeout(game, now, showed_up=showed_up))

    def _save(
        self, transaction: GameTransaction, before: LiveGame, game: LiveGame, key: str | None = None
    ) -> LiveGame:
        """Store a changed game with its next deadline, and update ratings if it has just ended."""
        game = actions.end_if_nobody_plays_on(game)
        if before.live and not game.live:
            game = ratings.rate_game(transaction.db, game)
        game = transaction.save(before, replace(game, due=next_deadline(game)), key)
        if game.by_correspondence:
            self.on_correspondence_change(transaction.db, before, game)
        return game

    def _offer_rematch(self, transaction: GameTransaction, game: LiveGame, seat: int) -> LiveGame:
        """Record a rematch offer. Once all players have offered, start it with seats rotated."""
        if game.live:
            raise ConflictError("this game is not over yet")
        if game.rematch:
            return game
        if any(player.person is None for player in game.seats):
            raise ConflictError("a player has left this game, so there can be no rematch")
        if not actions.others_agree(game, seat, "rematch"):
            return transaction.save(game, game.with_offer(seat, "rematch"))
        players = [get_person(transaction.db, player.person or 0) for player in game.seats]
        self.limiter.spend(rate_limits.NEW_GAMES, players[seat])
        players.append(players.pop(0))
        rematch = self.start(transaction, players, game.state.rules, game.lexicon, game.rated)
        return transaction.save(game, replace(game.without_offers(), rematch=rematch.id))


def order_players(host: Person, others: Sequence[Person], terms: GameTerms) -> list[Person]:
    """Return the order of play: the host where the game's settings say, and the rest shuffled."""
    random = SystemRandom()
    players = random.sample(others, len(others))
    places = {"me": 0, "opponent": len(others), "random": random.randint(0, len(others))}
    players.insert(places[terms.first], host)
    return players


def _request_key(seat: int, request: GameActionRequest) -> str | None:
    """Hash a whole request, so that another action with the same id is not taken for a repeat."""
    if not request.request_id:
        return None
    return f"{seat} {xxhash.xxh3_128_hexdigest(request.model_dump_json().encode())}"


def _require_seat(game: LiveGame, person: Person) -> int:
    if (seat := game.seat_of(person)) is None:
        raise ForbiddenError("you are watching this game, not playing in it")
    return seat


def _has_moved(game: LiveGame, seat: int) -> bool:
    return any(line.event.seat == seat for line in game.state.sheet)


def _number_repeated_robots(players: Sequence[Person]) -> list[Person]:
    """Name a robot that has several seats "Static 1", "Static 2" and so on."""
    return [
        replace(player, name=f"{player.name.split()[0]} {players[: index + 1].count(player)}")
        if players.count(player) > 1
        else player
        for index, player in enumerate(players)
    ]


def _check_live_game_limit(db: Connection, person: Person) -> None:
    playing = select(func.count()).select_from(games.join(seats))
    playing = playing.where(games.c.live, undecided_seats(person.id))
    if person.kind != "robot" and db.execute(playing).scalar_one() >= MAX_LIVE_GAMES:
        raise InputError(f"{person.name} has {MAX_LIVE_GAMES} games going, which is the limit")
