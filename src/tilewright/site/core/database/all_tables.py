"""The tables. Any change here needs a migration.

Moments are seconds since 1970, except those marked as uptime: see `site/core/uptime.py`.
"""

from tilewright.site.clubs.tables import club_entries, clubs, organisers
from tilewright.site.core.database.columns import metadata
from tilewright.site.core.tables import (
    buckets,
    holdings,
    keys,
    people,
    processes,
    settings,
    shared_files,
)
from tilewright.site.duplicate.tables import deals, entrants, sittings, submissions
from tilewright.site.mail.tables import addresses, outbox, turn_tokens
from tilewright.site.play.tables import (
    designs,
    games,
    joiners,
    remarks,
    reviews,
    seats,
    seeks,
    steps,
)
from tilewright.site.ratings.tables import rated_people, rated_players
from tilewright.site.study.tables import (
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
from tilewright.site.tournaments.tables import (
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
