"""Finds what staff must confirm before they override a player, a colleague or an online game."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row

from tilewright.site.tournaments import online_games, player_results
from tilewright.site.tournaments.store import TournamentSnapshot
from tilewright.tournament import conflicts
from tilewright.tournament.event import Action, Event
from tilewright.tournament.models import Entity, EventGame
from tilewright.wording import join_names, pluralize

_MAX_QUESTIONS = 5


def review_action(
    db: Connection, snapshot: TournamentSnapshot, action: Action, version: int | None
) -> tuple[Action, list[str]]:
    """Return a staff action, and the questions that its sender must confirm before it is stored.

    High words sent by players are added to it. `version` is the event's, as the sender last saw it.
    """
    action, questions = player_results.merge_claims(db, snapshot.id, snapshot.event, action)
    if live := games_ended_by(db, snapshot.id, action):
        questions.append(describe_ending(snapshot.event, live))
    unseen = () if version is None else snapshot.actions[version:]
    if unseen and (other := conflicts.find_conflict(action, unseen)):
        questions.append(
            f"this replaces a change that {other.who} made while you had it open: {other.summary}"
        )
    return action, questions


def games_ended_by(db: Connection, event: str, action: Action) -> list[Row[Any]]:
    """Return the live online games that an action unpairs or enters a result for."""
    gone = _pending_pairings(action.removed) - _pending_pairings(action.added)
    live = online_games.being_played(db, event) if gone else []
    return [row for row in live if (row.round, frozenset((row.first, row.second))) in gone]


def _pending_pairings(entities: Sequence[Entity]) -> set[tuple[int, frozenset[int]]]:
    games = (entity for entity in entities if isinstance(entity, EventGame) and entity.pending)
    return {(game.round, frozenset(game.players)) for game in games}


def describe_ending(event: Event, live: Sequence[Row[Any]]) -> str:
    pairs = [
        " v ".join(event.players[id].name for id in (row.first, row.second) if id in event.players)
        for row in live
    ]
    games = pluralize(len(live), "game that is", "games that are")
    return f"this ends {games} being played online: {join_names(pairs, 3)}"


def join_questions(questions: list[str]) -> str:
    """Join several questions into one message, since a single yes answers them all."""
    shown = questions[:_MAX_QUESTIONS]
    if more := len(questions) - len(shown):
        shown.append(f"this has {pluralize(more, 'other such effect')}")
    return ". Also, ".join(shown)
