"""The tables. Any change here needs a migration.

Moments are seconds since 1970, except those marked as uptime: see `services/uptime.py`.
"""

from tilewright.store.tables.club import club_entries, clubs, organisers
from tilewright.store.tables.columns import metadata
from tilewright.store.tables.duplicate import deals, entrants, sittings, submissions
from tilewright.store.tables.mail import addresses, outbox, turn_tokens
from tilewright.store.tables.play import (
    designs,
    games,
    joiners,
    remarks,
    reviews,
    seats,
    seeks,
    steps,
)
from tilewright.store.tables.ratings import rated_people, rated_players
from tilewright.store.tables.site import (
    buckets,
    holdings,
    keys,
    people,
    processes,
    settings,
    shared_files,
)
from tilewright.store.tables.study import (
    answers,
    cards,
    challenges,
    phrases,
    questions,
    quizzes,
    saved_lists,
    stations,
    students,
)
from tilewright.store.tables.tournaments import (
    actions,
    claims,
    event_games,
    events,
    passes,
    rating_lists,
)

__all__ = [
    "actions",
    "addresses",
    "answers",
    "buckets",
    "cards",
    "challenges",
    "claims",
    "club_entries",
    "clubs",
    "deals",
    "designs",
    "entrants",
    "event_games",
    "events",
    "games",
    "holdings",
    "joiners",
    "keys",
    "metadata",
    "organisers",
    "outbox",
    "passes",
    "people",
    "phrases",
    "processes",
    "questions",
    "quizzes",
    "rated_people",
    "rated_players",
    "rating_lists",
    "remarks",
    "reviews",
    "saved_lists",
    "seats",
    "seeks",
    "settings",
    "shared_files",
    "sittings",
    "stations",
    "steps",
    "students",
    "submissions",
    "turn_tokens",
]
