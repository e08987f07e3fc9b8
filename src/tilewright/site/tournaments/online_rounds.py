"""Plays a round on the site's own boards, and fills in each result as its game ends."""

import logging
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Row, insert, select, update

from tilewright.errors import IllegalError, InputError
from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person, account_name_key, get_person
from tilewright.site.core.schemas import RequestModel, View
from tilewright.site.core.word_lists import WordListService
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.game_service import GameService
from tilewright.site.play.live_game import LiveGame
from tilewright.site.play.schemas import GameTerms
from tilewright.site.play.tables import games
from tilewright.site.tournaments import online_games
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.commands.base import Number, Round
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
_PLAYED_OUT = ("went-out", "scoreless", "agreed")


class OnlineRoundRequest(RequestModel):
    division: Number
    round: Round
    terms: GameTerms = GameTerms()  # the round's word list is used unless they name one


class OnlineRoundStarted(View):
    games: int
    waiting: list[str]  # players whose games cannot start until they enter their codes


class OnlineRounds:
    def __init__(
        self,
        database: Database,
        logs: TournamentStore,
        parts: AccessCodes,
        tables: GameRepository,
        play: GameService,
        lists: WordListService,
    ) -> None:
        self._database, self._logs, self._passes = database, logs, parts
        self._tables, self._games, self._lists = tables, play, lists

    def start(self, person: Person, id: str, asked: OnlineRoundRequest) -> OnlineRoundStarted:
        """Asking again starts those games that could not start before."""
        self._passes.directing(person, id)
        event = self._logs.get(id).event
        division = get_division(event, asked.division)
        if not _unplayed(event, asked):
            raise IllegalError(f"round {asked.round} has no game still to be played")
        if asked.terms.players != 2:
            raise IllegalError("a tournament's games are for two")
        words = asked.terms.word_list or stage.word_list(event, division, asked.round) or None
        rules, lexicon = self._games.resolve_terms(
            asked.terms.model_copy(update={"word_list": words})
        )
        self._lists.prepare(rules, lexicon).result()
        started, waiting = 0, []
        with self._tables.writing() as writing:
            db, ours = writing.db, event_games.c.event == id
            if get_event_row(db, id).archived:
                raise IllegalError("this event has been put away. Bring it back first")
            event = self._logs.get(id).event  # the pairings may have changed while the list loaded
            known = select(passes).where(passes.c.event == id, passes.c.person.is_not(None))
            people = {row.player: row.person for row in db.execute(known)}
            going = select(event_games).where(
                ours, event_games.c.round == asked.round, ~event_games.c.recorded
            )
            busy = {frozenset((row.first, row.second)) for row in db.execute(going)}
            for game in (
                game for game in _unplayed(event, asked) if frozenset(game.players) not in busy
            ):
                if absent := [event.players[x].name for x in game.players if x not in people]:
                    waiting += absent
                    continue
                seated = [
                    replace(get_person(db, people[x]), name=event.players[x].name)
                    for x in game.players
                ]
                table = self._games.start(writing, seated, rules, lexicon, rated=False)
                seats = dict(zip(("first", "second"), game.players, strict=True))
                db.execute(
                    insert(event_games),
                    {"game": table.id, "event": id, "round": game.round} | seats,
                )
                labels = {"event": event.settings.name, "round": str(game.round)}
                db.execute(
                    update(games)
                    .where(games.c.id == table.id)
                    .values(event_key=account_name_key(event.settings.name), **labels)
                )
                started += 1
            bump_revision(db, id)
        if waiting and not started:
            raise IllegalError(f"no game can start until {join_names(waiting)} enter their codes")
        self._logs.announce(id)
        return OnlineRoundStarted(games=started, waiting=waiting)

    def record_results(self) -> None:
        """Enter the result of each game that has ended, and call off those that the desk settled.

        It works from rows, so nothing is missed if the server stopped at the wrong moment.
        """
        ended = select(event_games).join(games).where(~event_games.c.recorded, ~games.c.live)
        # Filtering on `recorded` here would make SQLite read every event game ever played.
        live = select(event_games).where(
            event_games.c.game.in_(select(games.c.id).where(games.c.live))
        )
        with self._database.reading() as db:
            over, settled = db.execute(ended).all(), [x for x in db.execute(live) if x.recorded]
        for row in settled:
            try:
                self._games.cancel(row.game)
            except InputError as error:
                _log.warning(f"The game {row.game} cannot be called off: {error}")
        for row in over:
            try:
                table = self._tables.get(row.game)
                came = [self._games.has_shown_up(table, seat) for seat in (0, 1)]
                decide = partial(_result, row, table, came)
                self._logs.do(row.event, "The site", decide, f"game {row.game}")
            except InputError as error:
                _log.warning(f"The result of the game {row.game} was not entered: {error}")
            with self._database.writing() as db:
                online_games.settle(db, [row.game])
                bump_revision(db, row.event)
            self._logs.announce(row.event)


def _unplayed(event: Event, asked: OnlineRoundRequest) -> list[EventGame]:
    division = get_division(event, asked.division)
    return [
        game for game in stage.pending_games(event, division, asked.round) if game.kind == "game"
    ]


def _result(row: Row[Any], table: LiveGame, came: list[bool], held: TournamentSnapshot) -> Action:
    """Turn a finished game into its result. `came` says who ever opened the board.

    Whoever does not finish loses by a forfeit's spread at least, so that leaving gains nothing.
    """
    event, ids, scores = held.event, (row.first, row.second), list(table.state.scores)
    game = event.seats(row.round).get(row.first)
    winners = table.state.ended.winners if table.state.ended else ()
    if not (game and game.pending and game.opponent(row.first) == row.second):
        return Action("")  # the director has settled it another way
    if forfeiting := [event.players[ids[seat]] for seat in _forfeits(table, came)]:
        return results.forfeit(event, row.round, *forfeiting)
    if not winners:
        return Action("")  # both came and then called it off, so it is still to be played
    if len(winners) == 1 and table.how not in _PLAYED_OUT:
        winner, loser = winners[0], 1 - winners[0]
        scores[winner] = max(scores[winner], scores[loser] + max(event.settings.forfeit_spread, 1))
    elif len(winners) == 1 and scores[0] == scores[1]:  # rules that break a tie
        scores[winners[0]] += 1
    words = [_high_word(table, seat) for seat in (0, 1)]
    result = results.ScoreEntry(
        row.round, event.players[row.first], scores[0], scores[1], words=(words[0], words[1])
    )
    return results.enter_score(event, result, sure=True)


def _forfeits(table: LiveGame, came: list[bool]) -> list[int]:
    """Return the seats of those who never opened the board, or lost without making a move."""
    if table.how in _PLAYED_OUT:
        return []
    winners = table.state.ended.winners if table.state.ended else ()
    moved = {line.seat for line in table.public_lines if line.turn}
    lost = {0, 1} - moved - set(winners) if winners else set()
    # A resignation can come before the opponent has had time to arrive.
    absent = set() if table.how == "resigned" else {seat for seat in (0, 1) if not came[seat]}
    return sorted(lost | absent)


def _high_word(table: LiveGame, seat: int) -> str:
    plays = [
        (line.points, word)
        for line in table.public_lines
        if line.seat == seat and not line.withdrawn
        for word in line.words[:1]
        if word.isalpha()
    ]
    return "{1} {0}".format(*max(plays)) if plays else ""
