"""The tables of e-mail addresses, outgoing e-mail and turn tokens."""

from sqlalchemy import JSON, Column, Double, Integer, Table, Text

from tilewright.site.core.database.columns import game_column, metadata, person_column, required

addresses = Table(
    "addresses",
    metadata,
    person_column(primary_key=True),
    required("address", Text),
    required("state", Text),  # unconfirmed, on, off or bounced
    Column("confirming", Text, index=True),  # the SHA-256 of the secret in its confirmation link
    required("stopping", Text, index=True),  # a secret that can only turn mail off
    required("made", Double),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Text, primary_key=True),  # its Message-ID
    person_column(),
    required("address", Text),
    Column("letter", JSON(none_as_null=True)),  # the content, until it is sent or given up
    Column("topic", Text, index=True),  # a later e-mail with the same topic replaces it
    Column("due", Double, index=True),
    required("tries", Integer, default=0),
    Column("worker", Text),
    Column("problem", Text),
    required("made", Double, index=True),
)

# Each token lets a reply make one move. Only its hash is stored.
turn_tokens = Table(
    "turn_tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    game_column(index=True),
    person_column(),
    required("version", Integer),  # of the game
    required("answers", Integer, default=0),  # how many of its replies have been answered
    required("made", Double, index=True),
)
