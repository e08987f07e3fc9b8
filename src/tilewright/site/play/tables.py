"""Games."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
)

from tilewright.site.core.database.columns import game_column, metadata, person_column, required

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    required("head", Text),  # of a saved game, as JSON
    required("version", Integer),  # how many steps it has had
    required("revision", Integer),  # counts every change, to tell whether a cached copy is good
    required("made", Double),
    required("live", Boolean, index=True),
    Column("how", Text),  # it ended
    required("lexicon", Text),
    required("rated", Boolean, default=False),
    required("turn_began", BigInteger, default=0),  # uptime
    Column("due", BigInteger, index=True),  # uptime
    required("paused", Boolean, default=False),
    required("robot_to_move", Boolean, default=False, index=True),
    Column("worker", Text),  # the process that has the robot's turn in hand
    Column("on_turn", Integer),  # while it is live
    Column("board_key", Text, index=True),  # while it is closed to the engine
    Column("rematch", Text),
    # The rest is for the library.
    Column("keeper", ForeignKey("people.id"), index=True),
    required("event", Text, default=""),
    required("event_key", Text, default=""),  # as it is searched for
    required("round", Text, default=""),
    required("date", Text),
    required("search", Text, default=""),
    Column("fingerprint", Text),
    required("warnings", JSON, default=[]),
)

steps = Table(
    "steps",
    metadata,
    game_column(primary_key=True),
    Column("number", Integer, primary_key=True),
    required("events", Text),  # as in a saved game
    Column("request", Text),
    required("made", Double),
)

seats = Table(
    "seats",
    metadata,
    game_column(primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("person", ForeignKey("people.id")),
    required("name", Text),
    required("made", Double),  # the game's, so that one index lists a player's games in order
    required("score", BigInteger, default=0),
    Column("result", Double),
    Column("rating", Integer),  # before the game
    Column("rating_change", Integer),
    Column("offer", Text),
    Column("seen", BigInteger),  # uptime
    required("notepad", Text, default=""),
    Index("seats_by_person", "person", "made"),
    Index("seats_by_result", "person", "result"),
)

seeks = Table(
    "seeks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False, index=True),
    required("terms", JSON),
    required("listed", Boolean),
    required("expires", Double),
    Column("game", Text),
    Column("robots", JSON),  # their levels
)

# Those who have taken up a seek that needs more players still.
joiners = Table(
    "joiners",
    metadata,
    Column("seek", ForeignKey("seeks.id", ondelete="CASCADE"), primary_key=True),
    person_column(primary_key=True),
    required("made", Double),
)

remarks = Table(
    "remarks",
    metadata,
    Column("id", Integer, primary_key=True),
    game_column(index=True),
    Column("person", ForeignKey("people.id"), nullable=False, index=True),
    required("room", Text),  # players or spectators
    required("text", Text),
    required("made", Double),
    sqlite_autoincrement=True,
)
