"""Tournaments and rating lists."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text, false

from tilewright.site.core.database.columns import event_column, game_column, metadata, required

events = Table(
    "events",
    metadata,
    Column("id", Text, primary_key=True),
    required("name", Text),  # these two repeat the log, for lists of events
    Column("date", Text),
    required("made", Double),
    required("version", Integer),  # how many actions it has had
    required("revision", Integer),  # counts every change, claims and passes too
    required("listed", Boolean, default=False, index=True),
    required("archived", Boolean, default=False),
    Column("fingerprint", Text),  # of its players and games when it was made
)

actions = Table(
    "actions",
    metadata,
    event_column(primary_key=True),
    Column("number", Integer, primary_key=True),
    required("line", Text),  # as in an event file
    Column("request", Text),
    Column("author", Integer),  # the id of the pass under which it was done at the desk
    Index("actions_by_request", "event", "request"),
)

# A part in an event, which belongs to whoever last showed its code.
passes = Table(
    "passes",
    metadata,
    Column("id", Integer, primary_key=True),
    event_column(index=True),
    required("role", Text),  # director, assistant or player
    Column("player", Integer),
    required("label", Text, default=""),
    Column("code", Text),  # a director's or an assistant's is forgotten once it is used
    Column("person", ForeignKey("people.id"), index=True),
    required("saw_codes", Boolean, server_default=false()),  # those of the players
    sqlite_autoincrement=True,
)

# A result that a player has sent, until their opponent or the desk confirms it.
claims = Table(
    "claims",
    metadata,
    event_column(primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("player", Integer, primary_key=True),
    required("opponent", Integer),
    required("score", Integer),
    required("against", Integer),
    required("word", Text),
)

# A game of an event that is played on the site's boards.
event_games = Table(
    "event_games",
    metadata,
    game_column(primary_key=True),
    event_column(index=True),
    required("round", Integer),
    required("first", Integer),
    required("second", Integer),
    required("recorded", Boolean, default=False, index=True),  # or settled at the desk instead
)
