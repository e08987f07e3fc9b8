"""The tables of games, seeks and chat."""

from sqlalchemy import Column, ForeignKey, Index, Table
from sqlalchemy.types import JSON, BigInteger, Boolean, Double, Integer, Text

from tilewright.site.core.database.columns import game_column, metadata, person_column, required

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    required("head", Text),  # a saved game's JSON, without its events
    required("version", Integer),  # how many rows of `steps` it has had
    required("revision", Integer),  # counts every change, to check cached copies against
    required("made", Double),
    required("live", Boolean, index=True),
    Column("how", Text),  # how the game ended
    required("lexicon", Text),
    required("rated", Boolean, default=False),
    required("turn_began", BigInteger, default=0),  # uptime
    Column("due", BigInteger, index=True),  # the uptime of its next deadline
    required("paused", Boolean, default=False),
    required("robot_to_move", Boolean, default=False, index=True),
    Column("worker", Text),  # the process that is taking the robot's turn
    Column("on_turn", Integer),  # null once the game is over
    Column("board_key", Text, index=True),  # null unless the engine must refuse this board
    Column("rematch", Text),
    # The rest is for the library.
    Column("keeper", ForeignKey("people.id"), index=True),  # who uploaded it or typed it in
    required("event", Text, default=""),
    required("event_key", Text, default=""),  # the event's name, normalised for searching
    required("round", Text, default=""),
    required("date", Text),
    required("search", Text, default=""),
    Column("fingerprint", Text),
    required("warnings", JSON, default=[]),
)

# Each row holds the events of one turn.
steps = Table(
    "steps",
    metadata,
    game_column(primary_key=True),
    Column("number", Integer, primary_key=True),
    required("events", Text),  # as in a saved game
    Column("request", Text),  # identifies the request, so that a repeat is not applied
    required("made", Double),
)

seats = Table(
    "seats",
    metadata,
    game_column(primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("person", ForeignKey("people.id")),
    required("name", Text),
    required("made", Double),  # copied from the game, so that one index orders a player's games
    required("score", BigInteger, default=0),
    Column("result", Double),
    Column("rating", Integer),  # before the game
    Column("rating_change", Integer),
    Column("offer", Text),
    Column("seen", BigInteger),  # the uptime at which the player last had the game open
    required("notepad", Text, default=""),
    Index("seats_by_person", "person", "made"),
    Index("seats_by_result", "person", "result"),
)

seeks = Table(
    "seeks",
    metadata,
    Column("id", Text, primary_key=True),
    person_column(index=True),
    required("terms", JSON),
    required("listed", Boolean),
    required("expires", Double),
    Column("game", Text),
    Column("robots", JSON),  # their levels
)

# The people who have accepted a seek.
joiners = Table(
    "joiners",
    metadata,
    Column("seek", ForeignKey("seeks.id", ondelete="CASCADE"), primary_key=True),
    person_column(primary_key=True),
    required("made", Double),
)

# Chat messages.
remarks = Table(
    "remarks",
    metadata,
    Column("id", Integer, primary_key=True),
    game_column(index=True),
    person_column(index=True),
    required("room", Text),  # players or spectators
    required("text", Text),
    required("made", Double),
    sqlite_autoincrement=True,
)
