"""What the desk is asked before its action overrides a player, another desk or an online game."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row

from tilewright.site.tournaments import online_games, player_results
from tilewright.site.tournaments.store import TournamentSnapshot
from tilewright.tournament import conflicts
from tilewright.tournament.event import Action, Event
from tilewright.tournament.models import EventGame
from tilewright.wording import join_names, pluralize

_MOST_QUESTIONS = 5


def review(
    db: Connection, held: TournamentSnapshot, action: Action, version: int | None
) -> tuple[Action, list[str]]:
    """Complete an action from what players sent, and return it with the questions that it raises.

    `version` is the event's as the sender last saw it.
    """
    action, questions = player_results.with_words(db, held.id, held.event, action)
    if live := games_ended_by(db, held.id, action):
        questions.append(about_ending(held.event, live))
    if version is not None and (other := conflicts.find_conflict(action, held.actions[version:])):
        questions.append(
            f"this replaces a change that {other.who} made while you had it open: {other.summary}"
        )
    return action, questions


def games_ended_by(db: Connection, event: str, action: Action) -> list[Row[Any]]:
    """Return the live online games whose pairing an action takes away or gives a result."""
    before, after = (
        {(x.round, frozenset(x.players)) for x in pieces if isinstance(x, EventGame) and x.pending}
        for pieces in (action.removed, action.added)
    )
    gone = before - after
    live = online_games.being_played(db, event) if gone else []
    return [row for row in live if (row.round, frozenset((row.first, row.second))) in gone]


def about_ending(event: Event, live: Sequence[Row[Any]]) -> str:
    pairs = [
        " v ".join(event.players[id].name for id in (row.first, row.second) if id in event.players)
        for row in live
    ]
    games = pluralize(len(live), "game that is", "games that are")
    return f"this ends {games} being played online: {join_names(pairs, 3)}"


def in_one(questions: list[str]) -> str:
    """Join questions into one, since a single yes answers them all."""
    shown = questions[:_MOST_QUESTIONS]
    if more := len(questions) - len(shown):
        shown.append(f"this has {pluralize(more, 'other such effect')}")
    return ". Also, ".join(shown)
