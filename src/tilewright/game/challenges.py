"""Challenges: which ones are allowed, the ruling, and the penalty under each challenge rule."""

from collections.abc import Sequence

from tilewright.errors import IllegalError, quoted
from tilewright.game import events as ev
from tilewright.game.endings import eliminate_player
from tilewright.game.events import Tiles
from tilewright.game.state import GameState, LastPlay
from tilewright.lexicon.lexicon import Lexicon

_PENALTY_POINTS = {"5-a-word": 5, "5-once": 5, "10-once": 10}


def rule_on_challenge(
    state: GameState, challenger: int, named: Sequence[str], lexicon: Lexicon
) -> list[ev.Event]:
    """Judge the `named` words of the last play, or all of its words if none is named."""
    last = _get_challengeable_play(state, challenger)
    words = _challenged_words(last, named)
    texts, player = tuple(map("".join, words)), last.played.seat
    if lexicon._phonies(words, state.rules.tiles.alphabet):
        loser, events = player, withdraw_phony(state, challenger, last.played, texts)
    else:
        loser, events = challenger, apply_challenge_penalty(state, challenger, player, texts)
    if state.rules.challenge == "triple" and loser not in state.gone:
        events += eliminate_player(state.after(*events), loser, "challenge")
    return events


def apply_challenge_penalty(
    state: GameState, challenger: int, player: int, words: tuple[str, ...]
) -> list[ev.Event]:
    """Return the events of a failed challenge, which may cost the challenger a turn or points.

    A lost turn is only recorded here. The referee passes for the challenger when that turn comes.
    """
    rule = state.rules.challenge
    is_free = rule == "first-free" and challenger not in state.failed_challengers
    loses_turn = rule in ("double", "first-free") and not is_free and state.went_out is None
    verdict = ev.Challenged(challenger, words, acceptable=True, loses_turn=loses_turn)
    if rule not in _PENALTY_POINTS:
        return [verdict]
    points = _PENALTY_POINTS[rule] * (len(words) if rule == "5-a-word" else 1)
    if state.rules.challenge_points == "added":
        return [verdict, ev.Adjusted(player, points, "challenge-bonus")]
    return [verdict, ev.Adjusted(challenger, -points, "challenge-penalty")]


def withdraw_phony(
    state: GameState, challenger: int, phony: ev.Played, words: tuple[str, ...]
) -> list[ev.Event]:
    """Return the events of a successful challenge, which take the play off the board."""
    verdict = ev.Challenged(challenger, words, acceptable=False)
    events: list[ev.Event] = [verdict, ev.Withdrawn(phony.seat, -phony.score)]
    if phony.seat in state.gone and state.bag:  # the player has left, so the tiles go in the bag
        events.append(ev.Held(phony.seat, ()))
    return events


def _get_challengeable_play(state: GameState, challenger: int) -> LastPlay:
    if state.rules.challenge == "void":
        raise IllegalError("these rules have no challenges: only valid plays are accepted")
    if state.last_play is None:
        raise IllegalError("there is no play to challenge: only the latest turn can be")
    if state.last_play.ruled_on:
        raise IllegalError("that play has been challenged already")
    if state.last_play.played.seat == challenger:
        raise IllegalError("players cannot challenge their own play")
    return state.last_play


def _challenged_words(last: LastPlay, named: Sequence[str]) -> list[Tiles]:
    """Return the tiles of each challenged word, and refuse a word that the play did not form."""
    board, alphabet = last.entry.board, last.entry.board.rules.tiles.alphabet
    formed = {"".join(word): word for word in board.words(last.played.play)}
    wanted = [alphabet.spelling(word).replace("[", "").replace("]", "") for word in named]
    if other := [word for word in wanted if word not in formed]:
        listed = ", ".join(formed)
        raise IllegalError(f"the last play did not form {quoted(other[0])}, only {listed}")
    return [word for text, word in formed.items() if text in wanted or not wanted]
