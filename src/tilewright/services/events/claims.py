"""Results that players send from their phones. One counts when the opponent sends the same."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import Connection, Row, delete, insert, select, tuple_

from tilewright.errors import IllegalError
from tilewright.services import limits
from tilewright.services.accounts.people import Person
from tilewright.services.events import boards
from tilewright.services.events.commands.base import Points, Round
from tilewright.services.events.logs import Held, Logs, touch
from tilewright.services.events.passes import Passes
from tilewright.services.events.views import Claim, PairedGame, game_view
from tilewright.services.refusals import ConflictError, ForbiddenError
from tilewright.services.shapes import Asked, Label, View
from tilewright.store.database import Database
from tilewright.store.tables import claims
from tilewright.tournament import stage
from tilewright.tournament.director import results
from tilewright.tournament.director.lookup import game_of
from tilewright.tournament.draft import DoubtError, StaleError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.pieces import Game, Player
from tilewright.tournament.standings import record

_FEW = 20


class OwnResult(Asked):
    round: Round
    score: Points
    against: Points
    word: Annotated[Label, Field(description="Your high word, as QUIZZED 118.")] = ""
    sure: bool = False


class OwnGame(View):
    """The one that a player is at, or else their last."""

    player: int
    name: str
    wins: float
    losses: float
    spread: int
    round: int
    word_list: str
    opponent: str | None
    game: PairedGame | None
    question: str = ""  # about a result that was sent, to be answered with `sure`


def of_round(db: Connection, event: str, round: int) -> dict[int, Row[Any]]:
    rows = db.execute(select(claims).where(claims.c.event == event, claims.c.round == round))
    return {row.player: row for row in rows}


def for_game(sent: Mapping[int, Row[Any]], game: Game) -> list[Claim]:
    return [
        Claim(
            player=id, scores=[row.score, row.against][:: -1 if game.seat(id) else 1], word=row.word
        )
        for id in game.players
        if game.pending and (row := sent.get(id)) and row.opponent == game.opponent(id)
    ]


def settle(db: Connection, event: str, action: Action) -> None:
    """Forgets what was sent for games that now have a result."""
    games = [piece for piece in action.added if isinstance(piece, Game) and piece.played]
    seats = [(game.round, player) for game in games for player in game.players]
    for start in range(0, len(seats), _FEW):
        theirs = tuple_(claims.c.round, claims.c.player).in_(seats[start : start + _FEW])
        db.execute(delete(claims).where(claims.c.event == event, theirs))


class Claims:
    def __init__(
        self, database: Database, logs: Logs, passes: Passes, allowed: limits.Limits
    ) -> None:
        self._database, self._logs, self._passes, self._limits = database, logs, passes, allowed

    def own_game(self, person: Person, id: str) -> OwnGame:
        event = self._logs.get(id).event
        player = self._player(person, id, event)
        division = event.divisions[player.division]
        reached = stage.on_show(event, division)
        waiting = next((game.round for game in event.card(player.id) if game.pending), None)
        # Their next game may have been paired already, but is shown only once this one is over.
        now = event.seats(reached).get(player.id)
        round = waiting if waiting and (waiting <= reached or (now and now.played)) else reached
        game, line = event.seats(round).get(player.id), record(event, player, reached)
        opponent = game.opponent(player.id) if game else None
        with self._database.reading() as db:
            sent, tables = of_round(db, id, round), boards.of_round(db, id, round)
        return OwnGame(
            player=player.id,
            name=player.name,
            wins=line.wins,
            losses=line.losses,
            spread=line.spread,
            round=round,
            word_list=stage.word_list(event, division, round),
            opponent=event.players[opponent].name if opponent else None,
            game=game_view(game, for_game(sent, game), tables.get(frozenset(game.players)))
            if game
            else None,
        )

    def send(self, person: Person, id: str, sent: OwnResult) -> OwnGame:
        self._limits.spend(limits.CLAIMS, person)
        event = self._logs.get(id).event
        player = self._player(person, id, event)
        game = game_of(event, sent.round, player)
        if game.played and results.scores_for(game, player.id) == (sent.score, sent.against):
            return self.own_game(person, id)
        if not game.pending or not (opponent := game.opponent(player.id)):
            raise IllegalError(f"round {sent.round} has its result. To change it, see the director")

        def decide(held: Held, their_word: str = "", *, sure: bool = True) -> Action:
            scores, words = (sent.score, sent.against), (sent.word, their_word)
            result = results.Result(sent.round, player, *scores, opponent, None, words)
            try:
                return results.score(held.event, result, sure=sure)
            except StaleError as error:
                raise ConflictError(str(error)) from None

        try:
            decide(Held(id, event, ()), sure=sent.sure)
        except DoubtError as doubt:
            return self.own_game(person, id).model_copy(update={"question": str(doubt)})
        with self._database.writing() as db:
            key = {"event": id, "round": sent.round, "player": player.id}
            db.execute(delete(claims).filter_by(**key))
            db.execute(
                insert(claims), key | {"opponent": opponent} | sent.model_dump(exclude={"sure"})
            )
            theirs = of_round(db, id, sent.round).get(opponent)
            touch(db, id)
        if theirs and (theirs.opponent, theirs.against, theirs.score) == (
            player.id,
            sent.score,
            sent.against,
        ):
            who = f"{event.players[opponent].name}, confirmed by {player.name}"
            self._logs.do(
                id, who, lambda x: decide(x, theirs.word), None, lambda db, x: settle(db, id, x)
            )
        self._logs.announce(id)
        return self.own_game(person, id)

    def _player(self, person: Person, id: str, event: Event) -> Player:
        if (player := self._passes.part(person, id).player) not in event.players:
            raise ForbiddenError("enter your player's code first. The director has it")
        return event.players[player]
