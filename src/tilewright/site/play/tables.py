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

from tilewright.site.core.database.columns import (
    game_column,
    metadata,
    needed,
    person_column,
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    needed("head", Text),  # of a saved game, as JSON
    needed("version", Integer),  # how many steps it has had
    needed("revision", Integer),  # counts every change, to tell whether a cached copy is good
    needed("made", Double),
    needed("live", Boolean, index=True),
    Column("how", Text),  # it ended
    needed("lexicon", Text),
    needed("rated", Boolean, default=False),
    needed("turn_began", BigInteger, default=0),  # uptime
    Column("due", BigInteger, index=True),  # uptime
    needed("paused", Boolean, default=False),
    needed("robot_to_move", Boolean, default=False, index=True),
    Column("worker", Text),  # the process that has the robot's turn in hand
    Column("on_turn", Integer),  # while it is live
    Column("board_key", Text, index=True),  # while it is closed to the engine
    Column("rematch", Text),
    # The rest is for the library.
    Column("keeper", ForeignKey("people.id"), index=True),
    needed("event", Text, default=""),
    needed("event_key", Text, default=""),  # as it is searched for
    needed("round", Text, default=""),
    needed("date", Text),
    needed("search", Text, default=""),
    Column("fingerprint", Text),
    needed("warnings", JSON, default=[]),
)

steps = Table(
    "steps",
    metadata,
    game_column(primary_key=True),
    Column("number", Integer, primary_key=True),
    needed("events", Text),  # as in a saved game
    Column("request", Text),
    needed("made", Double),
)

seats = Table(
    "seats",
    metadata,
    game_column(primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("person", ForeignKey("people.id")),
    needed("name", Text),
    needed("made", Double),  # the game's, so that one index lists a player's games in order
    needed("score", BigInteger, default=0),
    Column("result", Double),
    Column("rating", Integer),  # before the game
    Column("rating_change", Integer),
    Column("offer", Text),
    Column("seen", BigInteger),  # uptime
    needed("notepad", Text, default=""),
    Index("seats_by_person", "person", "made"),
    Index("seats_by_result", "person", "result"),
)

seeks = Table(
    "seeks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False, index=True),
    needed("terms", JSON),
    needed("listed", Boolean),
    needed("expires", Double),
    Column("game", Text),
    Column("robots", JSON),  # their levels
)

# Those who have taken up a seek that needs more players still.
joiners = Table(
    "joiners",
    metadata,
    Column("seek", ForeignKey("seeks.id", ondelete="CASCADE"), primary_key=True),
    person_column(primary_key=True),
    needed("made", Double),
)

remarks = Table(
    "remarks",
    metadata,
    Column("id", Integer, primary_key=True),
    game_column(index=True),
    Column("person", ForeignKey("people.id"), nullable=False, index=True),
    needed("room", Text),  # players or spectators
    needed("text", Text),
    needed("made", Double),
    sqlite_autoincrement=True,
)
