"""Results that players send from their phones.

A sent result is a claim. It counts when the opponent sends the same scores, or the desk enters it.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, tuple_

from tilewright.errors import IllegalError
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.tournaments import online_games, schemas
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.schemas import CountedResult, PlayerGameView, PlayerResultRequest
from tilewright.site.tournaments.store import TournamentStore, bump_revision
from tilewright.site.tournaments.tables import claims
from tilewright.site.tournaments.views import claims_for, game_view, record_view
from tilewright.tournament import stage
from tilewright.tournament.director import results
from tilewright.tournament.draft import NeedsConfirmationError, ResultConflictError, StaleError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import get_game
from tilewright.tournament.models import Entity, EventGame, EventPlayer

_DELETE_BATCH = 20  # claims deleted by one statement


def load_claims(db: Connection, event: str, round: int) -> dict[int, Row[Any]]:
    """Return the unconfirmed results that players have sent for a round, keyed by sender."""
    rows = db.execute(select(claims).where(claims.c.event == event, claims.c.round == round))
    return {row.player: row for row in rows}


def merge_claims(db: Connection, id: str, event: Event, action: Action) -> tuple[Action, list[str]]:
    """Add the high words that players sent to the results that an action enters.

    Also return a question for each score or high word that a player sent differently.
    """
    played = [] if action.undoes else _played_games(action)
    games = [x for x in played if (old := event.seats(x.round).get(x.players[0])) and old.pending]
    sent = {round: load_claims(db, id, round) for round in {game.round for game in games}}
    completed, questions, summary = dict[Entity, Entity](), [], action.summary
    for game in games:
        claimed = claims_for(sent[game.round], replace(game, scores=()))
        if claimed and not any(tuple(claim.scores) == game.scores for claim in claimed):
            questions += [_describe_claim(event, game, claim) for claim in claimed]
        words = list(game.words)
        for claim in (claim for claim in claimed if claim.word):
            player = event.players[claim.player]
            word = results.parse_high_word(player, claim.word, 0, sure=True)
            if not game.word(player.id):
                words.append(word)
                summary += f"; {word.word} for {word.points}" if len(games) == 1 else ""
            elif word not in words:
                questions.append(
                    f"{player.name} sent {word.word} {word.points} as their high word, "
                    f"not {game.word(player.id)}"
                )
        completed[game] = replace(game, words=tuple(words))
    added = tuple(completed.get(entity, entity) for entity in action.added)
    return replace(action, added=added, summary=summary), questions


def _describe_claim(event: Event, game: EventGame, claim: schemas.ClaimView) -> str:
    sides = zip(game.players, claim.scores, strict=True)
    scores = ", ".join(f"{event.players[id].name} {score}" for id, score in sides)
    return f"{event.players[claim.player].name} sent another result: {scores}"


def delete_settled_claims(event: str, db: Connection, action: Action) -> None:
    """Delete players' unconfirmed results for the games whose results an action enters."""
    seats = [(game.round, player) for game in _played_games(action) for player in game.players]
    for start in range(0, len(seats), _DELETE_BATCH):
        theirs = tuple_(claims.c.round, claims.c.player).in_(seats[start : start + _DELETE_BATCH])
        db.execute(delete(claims).where(claims.c.event == event, theirs))


@dataclass(eq=False)
class PlayerResults:
    _database: Database
    _store: TournamentStore
    _access: AccessCodes
    _limits: rate_limits.RateLimiter

    def current_game(
        self, person: Person, id: str, sent_round: int | None = None
    ) -> PlayerGameView:
        """Return a player's current game, or else their last game, with their win-loss record."""
        event = self._store.get(id).event
        player = self._player(person, id, event)
        division, games = event.divisions[player.division], event.games_of(player.id)
        played = [game for game in games if game.played]
        reached = max(stage.displayed_round(event, division), played[-1].round if played else 0)
        waiting = next((game.round for game in games if game.pending), None)
        # Their next game may have been paired already, but is shown only once this one is over.
        now = event.seats(reached).get(player.id)
        round = waiting if waiting and (waiting <= reached or (now and now.played)) else reached
        game = event.seats(round).get(player.id)
        opponent = game.opponent(player.id) if game else None
        counted = next((x for x in reversed(played) if sent_round in (None, x.round)), None)
        with self._database.reading() as db:
            sent, online = load_claims(db, id, round), online_games.of_round(db, id, round)
        return PlayerGameView(
            **dict(record_view(event, player, reached)),
            round=round,
            word_list=stage.word_list(event, division, round),
            opponent=event.players[opponent].name if opponent else None,
            game=game_view(game, sent, online) if game else None,
            counted=_counted(event, player, counted) if counted else None,
        )

    def send(self, person: Person, id: str, sent: PlayerResultRequest) -> PlayerGameView:
        """Accept a player's result for one game. Sending the same result again changes nothing."""
        self._limits.spend(rate_limits.RESULTS_SENT, person)
        event = self._store.get(id).event
        player = self._player(person, id, event)
        game = get_game(event, sent.round, player)
        scores, opponent = (sent.score, sent.against), game.opponent(player.id)
        if not opponent or (game.played and game.scores_for(player.id) != scores):
            raise IllegalError(f"round {sent.round} has its result. To change it, see the director")
        named, words = sent.opponent or opponent, (sent.word, "")
        result = results.ScoreEntry(sent.round, player, *scores, named, None, words)
        try:
            _score(event, result, sure=sent.sure)
            if not sent.sure:
                results.check_not_repeated(event, result)
        except NeedsConfirmationError as doubt:
            return self.current_game(person, id).model_copy(update={"question": str(doubt)})
        if game.played:  # only a high word can be new
            self._store.append(id, player.name, lambda snapshot: _score(snapshot.event, result))
        elif both_words := self._save_claim(id, result, opponent):
            agreed = replace(result, words=both_words)
            who = f"{event.players[opponent].name}, confirmed by {player.name}"
            settle = partial(delete_settled_claims, id)
            self._store.append(id, who, lambda now: _score(now.event, agreed), also=settle)
        self._store.announce(id)
        return self.current_game(person, id, sent.round)

    def take_back(self, person: Person, id: str, round: int) -> PlayerGameView:
        """Withdraw the result that a player sent, unless their game's result is already entered."""
        self._limits.spend(rate_limits.RESULTS_SENT, person)
        event = self._store.get(id).event
        player = self._player(person, id, event)
        if not get_game(event, round, player).pending:
            raise IllegalError(f"round {round} has its result. To change it, see the director")
        with self._database.writing() as db:
            db.execute(delete(claims).filter_by(event=id, round=round, player=player.id))
            bump_revision(db, id)
        self._store.announce(id)
        return self.current_game(person, id)

    def _save_claim(
        self, id: str, result: results.ScoreEntry, opponent: int
    ) -> tuple[str, str] | None:
        """Store a player's unconfirmed result. If the opponent's agrees, return both high words."""
        player, round, word = result.player.id, result.round, result.words[0]
        with self._database.writing() as db:
            online = online_games.of_round(db, id, round).get(frozenset((player, opponent)))
            if online and not online.recorded:
                cause = "this game is being played online, and its result fills itself in"
                raise IllegalError(cause)
            sent = load_claims(db, id, round)
            own, theirs = sent.get(player), sent.get(opponent)
            if not word and own and own.opponent == opponent:
                word = own.word
            word = "" if word == "-" else word
            key = {"event": id, "round": round, "player": player}
            scores = {"score": result.score, "against": result.against}
            db.execute(delete(claims).filter_by(**key))
            db.execute(insert(claims), key | scores | {"opponent": opponent, "word": word})
            bump_revision(db, id)
        same = player, result.against, result.score
        if theirs and (theirs.opponent, theirs.score, theirs.against) == same:
            return word, theirs.word
        return None

    def _player(self, person: Person, id: str, event: Event) -> EventPlayer:
        if (player := self._access.participation(person, id).player) not in event.players:
            raise ForbiddenError("enter your player's code first. The director has it")
        return event.players[player]


def _score(event: Event, result: results.ScoreEntry, *, sure: bool = True) -> Action:
    try:
        return results.enter_score(event, result, sure=sure)
    except ResultConflictError as error:
        raise ConflictError(f"{error}. To change it, see the director") from None
    except StaleError as error:
        raise ConflictError(f"the pairing has changed: {error}") from None


def _counted(event: Event, player: EventPlayer, game: EventGame) -> CountedResult:
    score, against = game.scores_for(player.id)
    opponent = event.players[game.players[1 - game.seat(player.id)]]
    return CountedResult(round=game.round, opponent=opponent.name, score=score, against=against)


def _played_games(action: Action) -> list[EventGame]:
    return [entity for entity in action.added if isinstance(entity, EventGame) and entity.played]
