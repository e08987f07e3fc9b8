"""Scores, forfeits and penalties."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilewright import likely
from tilewright.errors import AmbiguousError, IllegalError, MalformedError, quoted
from tilewright.tournament import stage
from tilewright.tournament.draft import (
    Draft,
    NeedsConfirmationError,
    ResultConflictError,
    StaleError,
)
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import get_game
from tilewright.tournament.models import EventGame, EventPlayer, GameKind, HighWord
from tilewright.tournament.validation import check_entity

KINDS_BY_OUTCOME: dict[str, GameKind] = {
    "win": "bye",
    "loss": "forfeit",
    "tie": "drawn",
    "nothing": "unplayed",
}
_WORD = re.compile(r"([^\W\d_]{2,30})\*?[ ,:]*(\d{1,4})")


@dataclass(frozen=True)
class ScoreEntry:
    """A game's result as it was entered, from one player's side."""

    round: int
    player: EventPlayer
    score: int
    against: int
    opponent: int | None = None  # the opponent that the sender expects, as a check
    spread: int | None = None  # from the slip, as a check
    words: tuple[str, str] = ("", "")  # each side's high word, as "QUIZZED 118"
    seen_words: tuple[str, str] | None = None  # the high words that the sender saw


def round_to_enter(
    event: Event, player: EventPlayer, opponent: EventPlayer | None, *, correcting: bool
) -> int:
    """Choose the round for a result that was entered without a round number.

    This is the round on display, or else that of the two players' unplayed game. A correction goes
    to an earlier round only if no other round can be meant.
    """
    shown = stage.displayed_round(event, event.divisions[player.division])
    card = event.games_of(player.id)
    games = [game for game in card if opponent and game.opponent(player.id) == opponent.id]
    if correcting:
        card = games if opponent else card
        played = [game.round for game in card if game.played]
        if played and played[-1] != shown and len(card) > 1:
            whose = f"{player.name}{f' against {opponent.name}' if opponent else ''}"
            raise AmbiguousError(f"say which round to correct: {whose} last played in {played[-1]}")
        return shown if shown in played or not played else played[0]
    if any(game.round == shown for game in games):
        return shown
    return next((game.round for game in games if game.pending), shown)


def enter_score(
    event: Event, result: ScoreEntry, *, replacing: Sequence[int] | None = (), sure: bool = False
) -> Action:
    """Enter or correct a game's result. If no high word is given, the stored high word is kept.

    `replacing` is the old scores that the user saw, this player's first, or None to overwrite any
    scores. Otherwise a score or a high word that the user has not seen is never overwritten.
    """
    draft = Draft(event)
    summary = apply_score(draft, result, replacing=replacing, sure=sure)
    division = event.divisions[result.player.division]
    old = get_game(event, result.round, result.player)
    waiting = stage.last_played(event, division) + 1
    changed = old.played and old.scores_for(result.player.id) != (result.score, result.against)
    if changed and stage.is_paired(event, division, waiting):
        summary += f". Round {waiting} stays as it was paired, unless you unpair it"
    return draft.finish(summary)


def apply_score(
    draft: Draft, result: ScoreEntry, *, replacing: Sequence[int] | None = (), sure: bool = False
) -> str:
    """Enter or correct a game's scores and high words in a draft, and return a summary."""
    event, player = draft.event, result.player
    game = get_game(event, result.round, player)
    if (other := game.opponent(player.id)) is None:
        raise IllegalError(f"{player.name} has no opponent in round {result.round}")
    opponent, given = event.players[other], (result.score, result.against)
    if result.opponent not in (None, other):
        raise StaleError(f"{player.name} plays {opponent.name} in round {result.round}")
    old = game.scores_for(player.id)
    if replacing is not None and old not in (tuple(replacing), given):
        if not old:
            raise StaleError(f"the result of round {result.round} has since been cleared")
        existing = _score_line(player, opponent, old)
        raise ResultConflictError(f"round {result.round} already has {existing}")
    margin = abs(result.score - result.against)
    if result.spread is not None and abs(result.spread) != margin:
        fact = f"{result.score} to {result.against} is a spread of {margin}"
        raise IllegalError(f"{fact}, not {abs(result.spread)}. Check the slip")
    correcting = replacing is None or bool(replacing)
    seen_words = result.seen_words or tuple(
        game.word(id) if correcting else "" for id in (player.id, other)
    )
    words = {word.player: word for word in game.words}
    sides = zip((player, opponent), result.words, seen_words, given, strict=True)
    for who, typed, seen, total in sides:
        if typed.strip() in ("", seen):
            continue
        word = None if typed.strip() == "-" else parse_high_word(who, typed, total, sure=sure)
        if word != words.get(who.id) and game.word(who.id) not in ("", seen):
            theirs = f"{game.word(who.id)} as the high word of {who.name}"
            raise ResultConflictError(f"round {result.round} already has {theirs}")
        if word:
            words[who.id] = word
        else:
            words.pop(who.id, None)
    ordered = given if game.players[0] == player.id else given[::-1]
    check_entity(draft.change(game, scores=ordered, words=tuple(words.values())))
    if not sure and old != given and (doubt := likely.game_doubt(*given)):
        raise NeedsConfirmationError(f"{_score_line(player, opponent, given)} is unlikely: {doubt}")
    was = f" (it was {old[0]} to {old[1]})" if old and old != given else ""
    noted = "".join(f"; {x.word} for {x.points}" for x in words.values() if x not in game.words)
    when = stage.round_name(event.divisions[player.division], result.round).capitalize()
    return f"{when}: {_score_line(player, opponent, given)}{was}{noted}"


def clear_result(event: Event, round: int, player: EventPlayer) -> Action:
    """Remove a result or a forfeit, which leaves the game to be played."""
    game, draft = get_game(event, round, player), Draft(event)
    if game.kind == "game":
        draft.change(game, scores=(), words=())
        return draft.finish(f"Round {round}: cleared the result of {event.names(game)}")
    if not restore_game(draft, game):
        raise IllegalError(f"{player.name} has no game in round {round} that could be put back")
    names = event.names(game.instead_of or game)
    return draft.finish(f"Round {round}: put back the game of {names}")


def restore_game(draft: Draft, solo: EventGame) -> bool:
    """Put back the game that a forfeit replaced, if both players are free. Return True if so."""
    game, event = solo.instead_of, draft.event
    rows = [event.seats(solo.round).get(id) for id in game.players] if game else []
    if not game or not all(row and row.instead_of == game for row in rows):
        return False
    if any(event.players[id].absence(solo.round) for id in game.players):
        return False
    draft.remove(*filter(None, rows))
    draft.add(game)
    return True


def forfeit(event: Event, round: int, *players: EventPlayer, sure: bool = False) -> Action:
    """Record that one or both players of a game forfeit it. If both do, both lose."""
    game, draft = get_game(event, round, players[0]), Draft(event)
    if game.played and not sure:
        raise NeedsConfirmationError(
            f"{event.names(game)} have a result in round {round}, which would be deleted"
        )
    for player in players:
        apply_forfeit(draft, get_game(draft.event, round, player), player)
    names = " and ".join(player.name for player in players)
    return draft.finish(f"Round {round}: {names} {'forfeit' if players[1:] else 'forfeits'}")


def apply_forfeit(draft: Draft, game: EventGame, player: EventPlayer) -> None:
    lost = (-draft.event.settings.forfeit_spread,)
    row = EventGame(game.round, (player.id,), lost, "forfeit", reason="Forfeited.")
    apply_walkover(draft, game, row)


def apply_walkover(draft: Draft, game: EventGame, row: EventGame) -> None:
    """Replace a game with `row`, one player's forfeit or absence. Any opponent wins by forfeit."""
    [absent], event = row.players, draft.event
    pairing = game if game.kind == "game" else game.instead_of
    draft.swap(game, replace(row, penalties=_penalties(game, absent), instead_of=pairing))
    if (other := game.opponent(absent)) is not None:
        why = f"Won by forfeit over {event.players[absent].name}."
        won = EventGame(game.round, (other,), (event.settings.forfeit_spread,), "bye", reason=why)
        draft.add(replace(won, penalties=_penalties(game, other), instead_of=game))


def award_round(
    event: Event, round: int, player: EventPlayer, kind: GameKind, spread: int
) -> Action:
    """Set whether a round with no opponent is a win, a loss, a tie or nothing, and its spread."""
    game, draft = event.seats(round).get(player.id), Draft(event)
    if kind == "game" or (game and game.kind == "game"):
        raise IllegalError(f"{player.name} has an opponent in round {round}. Unpair them first")
    if (kind == "unplayed" and spread) or spread * {"bye": 1, "forfeit": -1}.get(kind, 0) < 0:
        right = 0 if kind == "unplayed" else -spread
        raise IllegalError(f"for that result, give a spread of {right}")
    if game:
        draft.change(game, kind=kind, scores=(spread,))
    else:
        draft.add(EventGame(round, (player.id,), (spread,), kind, reason="Given by the director."))
    worth = {"bye": "a win", "forfeit": "a loss", "drawn": "a tie"}.get(kind, "nothing")
    return draft.finish(f"Round {round} counts as {worth} for {player.name}, {spread:+}")


def penalise(event: Event, round: int, player: EventPlayer, points: int) -> Action:
    """Take points off a player's spread, without changing who won. 0 lifts the penalty."""
    game, draft = get_game(event, round, player), Draft(event)
    apply_penalty(draft, game, player, -points)
    what = f"loses {points} of spread" if points > 0 else f"gains {-points} of spread"
    was = f" (in place of a penalty of {-old})" if (old := game.penalty(player.id)) else ""
    return draft.finish(f"Round {round}: {player.name} {what if points else 'has no penalty'}{was}")


def apply_penalty(draft: Draft, game: EventGame, player: EventPlayer, spread: int) -> None:
    """Set what is added to a player's spread for a game, which is below 0 for a penalty."""
    penalties = tuple(spread if id == player.id else game.penalty(id) for id in game.players)
    draft.change(game, penalties=penalties if any(penalties) else ())


def _penalties(game: EventGame, player: int) -> tuple[int, ...]:
    return (game.penalty(player),) if game.penalty(player) else ()


def _score_line(player: EventPlayer, opponent: EventPlayer, scores: Sequence[int]) -> str:
    return f"{player.name} {scores[0]}, {opponent.name} {scores[1]}"


def check_not_repeated(event: Event, result: ScoreEntry) -> None:
    """Ask for confirmation if the scores match the player's previous game: a likely duplicate."""
    card = event.games_of(result.player.id)
    last = next((x for x in reversed(card) if x.played and x.round < result.round), None)
    game = get_game(event, result.round, result.player)
    scores, opponent = (result.score, result.against), game.opponent(result.player.id)
    if last and opponent and game.pending and last.scores_for(result.player.id) == scores:
        fact = f"{result.player.name} already has {scores[0]} to {scores[1]} in round {last.round}"
        again = f"in round {result.round}, against {event.players[opponent].name}"
        raise NeedsConfirmationError(f"{fact}. This would be the same again {again}")


def parse_high_word(player: EventPlayer, typed: str, total: int, *, sure: bool) -> HighWord:
    """Read a high word as it is typed. `total` is the player's score for the game."""
    if not (found := _WORD.fullmatch(typed.strip())):
        raise MalformedError(
            f"write a high word with its score, as QUIZZED 118, not {quoted(typed)}"
        )
    if int(found[2]) > total and not sure:
        raise NeedsConfirmationError(
            f"{found[1].upper()} for {found[2]} is more than all of {player.name}'s {total}"
        )
    return HighWord(player.id, found[1].upper(), int(found[2]))
