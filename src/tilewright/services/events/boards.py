"""Plays a round on the site's own boards, and fills in each result as its game ends."""

import logging
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from tilewright.errors import IllegalError, InputError
from tilewright.services.accounts.people import Person, by_id, name_key
from tilewright.services.events.commands.base import Number, Round
from tilewright.services.events.logs import Held, Logs, touch
from tilewright.services.events.passes import Passes
from tilewright.services.play.games import Games
from tilewright.services.play.terms import Terms
from tilewright.services.shapes import Asked, View
from tilewright.services.table import Table
from tilewright.services.tables import Tables
from tilewright.services.word_lists import WordLists
from tilewright.store.database import Database
from tilewright.store.tables import event_games, games, passes
from tilewright.tournament import stage
from tilewright.tournament.director import results
from tilewright.tournament.director.lookup import division_by_id
from tilewright.tournament.event import Action
from tilewright.wording import listed

_log = logging.getLogger("tilewright")


class OnBoards(Asked):
    division: Number
    round: Round
    terms: Terms = Terms()  # the round's word list is used unless they name one


class Started(View):
    games: int
    waiting: list[str]  # players whose games cannot start until they enter their codes


def of_round(db: Connection, event: str, round: int) -> dict[frozenset[int], str]:
    """The latest game of each pair of players."""
    found = select(event_games).join(games).order_by(games.c.made)
    rows = db.execute(found.where(event_games.c.event == event, event_games.c.round == round))
    return {frozenset((row.first, row.second)): row.game for row in rows}


class Boards:
    def __init__(
        self,
        database: Database,
        logs: Logs,
        parts: Passes,
        tables: Tables,
        play: Games,
        lists: WordLists,
    ) -> None:
        self._database, self._logs, self._passes = database, logs, parts
        self._tables, self._games, self._lists = tables, play, lists

    def start(self, person: Person, id: str, asked: OnBoards) -> Started:
        """Asking again starts those games that could not start before."""
        self._passes.directing(person, id)
        event = self._logs.get(id).event
        division = division_by_id(event, asked.division)
        if not (
            due := [x for x in stage.missing(event, division, asked.round) if x.kind == "game"]
        ):
            raise IllegalError(f"round {asked.round} has no game still to be played")
        if asked.terms.players != 2:
            raise IllegalError("a tournament's games are for two")
        words = asked.terms.word_list or stage.word_list(event, division, asked.round) or None
        rules, lexicon = self._games.settle(asked.terms.model_copy(update={"word_list": words}))
        self._lists.prepare(rules, lexicon).result()
        started, waiting = 0, []
        with self._tables.writing() as writing:
            db, ours = writing.db, event_games.c.event == id
            known = select(passes).where(passes.c.event == id, passes.c.person.is_not(None))
            people = {row.player: row.person for row in db.execute(known)}
            going = select(event_games).where(
                ours, event_games.c.round == asked.round, ~event_games.c.recorded
            )
            busy = {frozenset((row.first, row.second)) for row in db.execute(going)}
            for game in (game for game in due if frozenset(game.players) not in busy):
                if absent := [event.players[x].name for x in game.players if x not in people]:
                    waiting += absent
                    continue
                seated = [
                    replace(by_id(db, people[x]), name=event.players[x].name) for x in game.players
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
                    .values(event_key=name_key(event.settings.name), **labels)
                )
                started += 1
            touch(db, id)
        if waiting and not started:
            raise IllegalError(f"no game can start until {listed(waiting)} enter their codes")
        self._logs.announce(id)
        return Started(games=started, waiting=waiting)

    def record_results(self) -> None:
        """From rows, so that a result is filled in even if the server stopped as its game ended."""
        with self._database.reading() as db:
            over = select(event_games).join(games).where(~event_games.c.recorded, ~games.c.live)
            rows = db.execute(over).all()
        for row in rows:
            try:
                table = self._tables.get(row.game)
                self._logs.do(
                    row.event, "The site", partial(_result, row, table), f"game {row.game}"
                )
            except InputError as error:
                _log.warning(f"The result of the game {row.game} was not entered: {error}")
            with self._database.writing() as db:
                db.execute(
                    update(event_games).where(event_games.c.game == row.game).values(recorded=True)
                )
                touch(db, row.event)
            self._logs.announce(row.event)


def _result(row: Row[Any], table: Table, held: Held) -> Action:
    """Someone who never made a move forfeits. Whoever does not finish loses by a forfeit's spread
    at least, so that leaving early gains nothing."""
    event, ids, scores = held.event, (row.first, row.second), list(table.state.scores)
    game = event.seats(row.round).get(row.first)
    winners = table.state.ended.winners if table.state.ended else ()
    if not (winners and game and game.pending and game.opponent(row.first) == row.second):
        return Action("")  # it was called off, or the director has settled it another way
    if len(winners) == 1 and table.how not in ("went-out", "scoreless", "agreed"):
        winner, loser = winners[0], 1 - winners[0]
        if not any(line.seat == loser and line.turn for line in table.public_lines):
            return results.forfeit(event, row.round, event.players[ids[loser]])
        scores[winner] = max(scores[winner], scores[loser] + max(event.settings.forfeit_spread, 1))
    elif len(winners) == 1 and scores[0] == scores[1]:  # rules that break a tie
        scores[winners[0]] += 1
    words = [_high_word(table, seat) for seat in (0, 1)]
    result = results.Result(
        row.round, event.players[row.first], scores[0], scores[1], words=(words[0], words[1])
    )
    return results.score(event, result, sure=True)


def _high_word(table: Table, seat: int) -> str:
    plays = [
        (line.points, word)
        for line in table.public_lines
        if line.seat == seat and not line.withdrawn
        for word in line.words[:1]
        if word.isalpha()
    ]
    return "{1} {0}".format(*max(plays)) if plays else ""
