"""Plays an event's round on the site's own boards, and enters each result when its game ends."""

import logging
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from tilewright.errors import IllegalError, InputError
from tilewright.game.endings import ENDINGS_ON_POINTS
from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person, account_name_key, get_person
from tilewright.site.core.word_lists import WordListService
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.game_service import GameService
from tilewright.site.play.live_game import LiveGame
from tilewright.site.play.tables import games
from tilewright.site.tournaments import online_games
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.schemas import OnlineRoundRequest, OnlineRoundStarted
from tilewright.site.tournaments.store import (
    TournamentSnapshot,
    TournamentStore,
    bump_revision,
    get_event_row,
)
from tilewright.site.tournaments.tables import event_games, passes
from tilewright.tournament import stage
from tilewright.tournament.director import results
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import get_division
from tilewright.tournament.models import EventGame
from tilewright.wording import join_names

_log = logging.getLogger("tilewright")


@dataclass(eq=False)
class OnlineRounds:
    _database: Database
    _store: TournamentStore
    _access: AccessCodes
    _repository: GameRepository
    _games: GameService
    _lists: WordListService

    def start(self, person: Person, id: str, request: OnlineRoundRequest) -> OnlineRoundStarted:
        """Start a round's unplayed games online. Call it again for players who join late."""
        self._access.require_director(person, id)
        event = self._store.get(id).event
        division = get_division(event, request.division)
        if not _unplayed(event, request):
            raise IllegalError(f"round {request.round} has no game still to be played")
        if request.terms.players != 2:
            raise IllegalError("a tournament's games are for two")
        words = request.terms.word_list or stage.word_list(event, division, request.round) or None
        terms = request.terms.model_copy(update={"word_list": words})
        rules, lexicon = self._games.resolve_terms(terms)
        self._lists.prepare(rules, lexicon).result()
        started, waiting = 0, []
        with self._repository.writing() as writing:
            db = writing.db
            if get_event_row(db, id).archived:
                raise IllegalError("this event has been put away. Bring it back first")
            event = self._store.get(id).event  # the pairings may have changed while the list loaded
            known = select(passes).where(passes.c.event == id, passes.c.person.is_not(None))
            people = {row.player: row.person for row in db.execute(known)}
            going = select(event_games).filter_by(event=id, round=request.round, recorded=False)
            busy = {frozenset((row.first, row.second)) for row in db.execute(going)}
            for game in _unplayed(event, request):
                if frozenset(game.players) in busy:
                    continue
                if absent := [event.players[x].name for x in game.players if x not in people]:
                    waiting += absent
                    continue
                players = (event.players[x] for x in game.players)
                seated = [replace(get_person(db, people[x.id]), name=x.name) for x in players]
                table = self._games.start(writing, seated, rules, lexicon, rated=False)
                _link_game(db, table.id, id, event.settings.name, game)
                started += 1
            bump_revision(db, id)
        if waiting and not started:
            raise IllegalError(f"no game can start until {join_names(waiting)} enter their codes")
        self._store.announce(id)
        return OnlineRoundStarted(games=started, waiting=waiting)

    def record_results(self) -> None:
        """Enter the result of each finished game, and cancel the games that the desk overrode.

        This job works from stored rows, so nothing is missed if the server stops at a bad moment.
        """
        ended = select(event_games).join(games).where(~event_games.c.recorded, ~games.c.live)
        # Filtering on `recorded` here would make SQLite read every event game ever played.
        live_ids = select(games.c.id).where(games.c.live)
        live = select(event_games).where(event_games.c.game.in_(live_ids))
        with self._database.reading() as db:
            over, settled = db.execute(ended).all(), [x for x in db.execute(live) if x.recorded]
        for row in settled:
            try:
                self._games.cancel(row.game)
            except InputError as error:
                _log.warning(f"The game {row.game} cannot be called off: {error}")
        for row in over:
            try:
                table = self._repository.get(row.game)
                opened = [self._games.has_shown_up(table, seat) for seat in (0, 1)]
                decide = partial(_result_action, row, table, opened)
                self._store.append(row.event, "The site", decide, f"game {row.game}")
            except InputError as error:
                _log.warning(f"The result of the game {row.game} was not entered: {error}")
            with self._database.writing() as db:
                online_games.stop_waiting(db, [row])
                bump_revision(db, row.event)
            self._store.announce(row.event)


def _link_game(db: Connection, online_id: str, event: str, name: str, game: EventGame) -> None:
    """Tie an online game to its pairing, and label it with the event's name and the round."""
    first, second = game.players
    pairing = {"event": event, "round": game.round, "first": first, "second": second}
    db.execute(insert(event_games).values(game=online_id, **pairing))
    labels = {"event": name, "event_key": account_name_key(name), "round": str(game.round)}
    db.execute(update(games).filter_by(id=online_id).values(labels))


def _unplayed(event: Event, request: OnlineRoundRequest) -> list[EventGame]:
    pending = stage.pending_games(event, get_division(event, request.division), request.round)
    return [game for game in pending if game.kind == "game"]


def _result_action(
    row: Row[Any], table: LiveGame, opened: list[bool], snapshot: TournamentSnapshot
) -> Action:
    """Return the action that enters a finished game. `opened` says who ever opened the board.

    A player who does not finish loses by at least the forfeit spread, so leaving gains nothing.
    """
    event, ids, scores = snapshot.event, (row.first, row.second), list(table.state.scores)
    game = event.seats(row.round).get(row.first)
    winners = table.state.ended.winners if table.state.ended else ()
    if not (game and game.pending and game.opponent(row.first) == row.second):
        return Action("")  # the director has settled it another way
    if forfeiting := [event.players[ids[seat]] for seat in _forfeiting_seats(table, opened)]:
        return results.forfeit(event, row.round, *forfeiting)
    if not winners:
        return Action("")  # both players came and then called the game off, so it is unplayed
    if len(winners) == 1 and table.how not in ENDINGS_ON_POINTS:
        winner, loser = winners[0], 1 - winners[0]
        scores[winner] = max(scores[winner], scores[loser] + max(event.settings.forfeit_spread, 1))
    elif len(winners) == 1 and scores[0] == scores[1]:  # rules that break a tie
        scores[winners[0]] += 1
    first, words = event.players[row.first], (_high_word(table, 0), _high_word(table, 1))
    result = results.ScoreEntry(row.round, first, scores[0], scores[1], words=words)
    return results.enter_score(event, result, sure=True)


def _forfeiting_seats(table: LiveGame, opened: list[bool]) -> list[int]:
    """Return the seats of players who never opened the board, or lost without making a move."""
    if table.how in ENDINGS_ON_POINTS:
        return []
    winners = table.state.ended.winners if table.state.ended else ()
    moved = {line.seat for line in table.public_lines if line.turn}
    lost = {0, 1} - moved - set(winners) if winners else set()
    # A resignation can come before the opponent has had time to arrive.
    absent = set() if table.how == "resigned" else {seat for seat in (0, 1) if not opened[seat]}
    return sorted(lost | absent)


def _high_word(table: LiveGame, seat: int) -> str:
    lines = (line for line in table.public_lines if line.seat == seat and not line.withdrawn)
    plays = [(line.points, word) for line in lines for word in line.words[:1] if word.isalpha()]
    return "{1} {0}".format(*max(plays)) if plays else ""
