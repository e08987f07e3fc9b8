"""The database tables of tournaments."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text, false

from tilewright.site.core.database.columns import event_column, game_column, metadata, required

events = Table(
    "events",
    metadata,
    Column("id", Text, primary_key=True),
    required("name", Text),  # the name and date repeat the log, for listing events
    Column("date", Text),
    required("made", Double),
    required("version", Integer),  # how many actions it has had
    required("revision", Integer),  # counts every change, including sent results and roles
    required("attachments", Integer, server_default="0"),  # counts changes to games and pictures
    required("listed", Boolean, default=False, index=True),
    required("archived", Boolean, default=False),
    Column("fingerprint", Text),  # a digest of its players and games when it was created
)

actions = Table(
    "actions",
    metadata,
    event_column(primary_key=True),
    Column("number", Integer, primary_key=True),
    required("line", Text),  # as in an event file
    Column("request", Text),  # an id from the sender, so that a repeated request is applied once
    Column("author", Integer),  # the id of its author's row in `passes`
    Index("actions_by_request", "event", "request"),
)

# A role in an event, as director, assistant or player. It belongs to whoever last entered its code.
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
    required("saw_codes", Boolean, server_default=false()),  # has seen the players' codes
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
    required("recorded", Boolean, default=False, index=True),  # result entered, or overridden
)
