"""E-mail."""

from sqlalchemy import (
    JSON,
    Column,
    Double,
    Integer,
    Table,
    Text,
)

from tilewright.site.core.database.columns import (
    game_column,
    metadata,
    needed,
    person_column,
)

addresses = Table(
    "addresses",
    metadata,
    person_column(primary_key=True),
    needed("address", Text),
    needed("state", Text),  # unconfirmed, on, off or bounced
    Column("confirming", Text, index=True),  # the SHA-256 of the secret in its first mail
    needed("stopping", Text, index=True),  # a secret that can only turn mail off
    needed("made", Double),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Text, primary_key=True),  # its Message-ID
    person_column(),
    needed("address", Text),
    Column("letter", JSON(none_as_null=True)),  # until it has gone, or is given up
    Column("topic", Text, index=True),  # a later letter on the same topic takes its place
    Column("due", Double, index=True),
    needed("tries", Integer, default=0),
    Column("worker", Text),
    Column("problem", Text),
    needed("made", Double, index=True),
)

# What lets a reply make one move.
turn_tokens = Table(
    "turn_tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    game_column(index=True),
    person_column(),
    needed("version", Integer),  # of the game
    needed("answers", Integer, default=0),  # how many of its replies have been answered
    needed("made", Double, index=True),
)
