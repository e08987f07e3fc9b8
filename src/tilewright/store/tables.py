"""The tables. Any change here needs a migration.

Moments are seconds since 1970, except those marked as uptime: see `services/uptime.py`.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData(
    naming_convention={
        "ix": "%(table_name)s_by_%(column_0_name)s",
        "uq": "%(table_name)s_unique_%(column_0_name)s",
        "fk": "%(table_name)s_%(column_0_name)s",
        "pk": "%(table_name)s_key",
    }
)


def _needed(name: str, kind: Any, **more: Any) -> Column[Any]:  # noqa: ANN401
    return Column(name, kind, nullable=False, **more)


def _game(**more: Any) -> Column[str]:  # noqa: ANN401
    return Column("game", ForeignKey("games.id", ondelete="CASCADE"), nullable=False, **more)


def _event(**more: Any) -> Column[str]:  # noqa: ANN401
    return Column("event", ForeignKey("events.id", ondelete="CASCADE"), nullable=False, **more)


def _person(**more: Any) -> Column[int]:  # noqa: ANN401
    return Column("person", ForeignKey("people.id"), nullable=False, **more)


settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    _needed("value", JSON),
)

people = Table(
    "people",
    metadata,
    Column("id", Integer, primary_key=True),
    _needed("kind", Text),  # guest, member or robot
    _needed("name", Text),
    _needed("name_key", Text, unique=True),
    Column("password", Text),  # its argon2 hash
    _needed("owner", Boolean, default=False),
    _needed("closed", Boolean, default=False),
    _needed("joined", Double),
    _needed("rating", Double),
    _needed("deviation", Double),
    _needed("volatility", Double),
    _needed("rated_games", Integer, default=0),
    Column("last_rated", Double),
    sqlite_autoincrement=True,
)

# What proves who is asking. Only the SHA-256 of each secret is kept.
keys = Table(
    "keys",
    metadata,
    Column("id", Integer, primary_key=True),
    _needed("digest", Text, unique=True),
    _needed("kind", Text),  # browser, token, owner-link or password-link
    Column("person", ForeignKey("people.id"), index=True),
    _needed("label", Text, default=""),
    _needed("made", Double),
    Column("expires", Double),
    sqlite_autoincrement=True,
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    _needed("head", Text),  # of a saved game, as JSON
    _needed("version", Integer),  # how many steps it has had
    _needed("revision", Integer),  # counts every change, to tell whether a cached copy is good
    _needed("made", Double),
    _needed("live", Boolean, index=True),
    Column("how", Text),  # it ended
    _needed("lexicon", Text),
    _needed("rated", Boolean, default=False),
    _needed("turn_began", BigInteger, default=0),  # uptime
    Column("due", BigInteger, index=True),  # uptime
    _needed("paused", Boolean, default=False),
    _needed("robot_to_move", Boolean, default=False, index=True),
    Column("board_key", Text, index=True),  # while it is closed to the engine
    Column("rematch", Text),
    # The rest is for the library.
    Column("keeper", ForeignKey("people.id"), index=True),
    _needed("event", Text, default=""),
    _needed("event_key", Text, default=""),  # as it is searched for
    _needed("round", Text, default=""),
    _needed("date", Text),
    _needed("search", Text, default=""),
    Column("fingerprint", Text),
    _needed("warnings", JSON, default=[]),
)

steps = Table(
    "steps",
    metadata,
    _game(primary_key=True),
    Column("number", Integer, primary_key=True),
    _needed("events", Text),  # as in a saved game
    Column("request", Text),
    _needed("made", Double),
)

seats = Table(
    "seats",
    metadata,
    _game(primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("person", ForeignKey("people.id")),
    _needed("name", Text),
    _needed("made", Double),  # the game's, so that one index lists a player's games in order
    _needed("score", BigInteger, default=0),
    Column("result", Double),
    Column("rating", Integer),  # before the game
    Column("rating_change", Integer),
    Column("offer", Text),
    Column("seen", BigInteger),  # uptime
    _needed("notepad", Text, default=""),
    Index("seats_by_person", "person", "made"),
)

seeks = Table(
    "seeks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False, index=True),
    _needed("terms", JSON),
    _needed("listed", Boolean),
    _needed("expires", Double),
    Column("game", Text),
)

remarks = Table(
    "remarks",
    metadata,
    Column("id", Integer, primary_key=True),
    _game(index=True),
    Column("person", ForeignKey("people.id"), nullable=False, index=True),
    _needed("room", Text),  # players or spectators
    _needed("text", Text),
    _needed("made", Double),
    sqlite_autoincrement=True,
)

reviews = Table(
    "reviews",
    metadata,
    _game(primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False),  # whose engine time it takes
    _needed("status", Text, index=True),  # waiting, done or failed
    _needed("place", Double),  # in the queue
    _needed("seconds", Double),  # for each turn
    Column("result", JSON(none_as_null=True)),
    Column("tally", JSON(none_as_null=True)),  # the little of the result that statistics need
    Column("problem", Text),
)

events = Table(
    "events",
    metadata,
    Column("id", Text, primary_key=True),
    _needed("name", Text),  # these two repeat the log, for lists of events
    Column("date", Text),
    _needed("made", Double),
    _needed("version", Integer),  # how many actions it has had
    _needed("revision", Integer),  # counts every change, claims and passes too
    _needed("listed", Boolean, default=False, index=True),
    _needed("archived", Boolean, default=False),
)

actions = Table(
    "actions",
    metadata,
    _event(primary_key=True),
    Column("number", Integer, primary_key=True),
    _needed("line", Text),  # as in an event file
    Column("request", Text),
    Index("actions_by_request", "event", "request"),
)

# A part in an event, which belongs to whoever last showed its code.
passes = Table(
    "passes",
    metadata,
    Column("id", Integer, primary_key=True),
    _event(index=True),
    _needed("role", Text),  # director, assistant or player
    Column("player", Integer),
    _needed("label", Text, default=""),
    Column("code", Text),  # a director's or an assistant's is forgotten once it is used
    Column("person", ForeignKey("people.id"), index=True),
    sqlite_autoincrement=True,
)

# A result that a player has sent, until their opponent or the desk confirms it.
claims = Table(
    "claims",
    metadata,
    _event(primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("player", Integer, primary_key=True),
    _needed("opponent", Integer),
    _needed("score", Integer),
    _needed("against", Integer),
    _needed("word", Text),
)

# A game of an event that is played on the site's boards.
event_games = Table(
    "event_games",
    metadata,
    _game(primary_key=True),
    _event(index=True),
    _needed("round", Integer),
    _needed("first", Integer),
    _needed("second", Integer),
    _needed("recorded", Boolean, default=False, index=True),
)

rating_lists = Table(
    "rating_lists",
    metadata,
    Column("id", Text, primary_key=True),
    Column("keeper", ForeignKey("people.id"), nullable=False, index=True),
    _needed("name", Text),
    _needed("system", Text),
    _needed("start", JSON),  # each name's rating, career games and deviation
    _needed("events", JSON),  # their ids
    _needed("listed", Boolean, default=False),
    _needed("archived", Boolean, default=False),
    _needed("revision", Integer),
)

students = Table(
    "students",
    metadata,
    _person(primary_key=True),
    _needed("settings", JSON),
    _needed("checked", Text),  # the digest of the list by which their cards are dormant or not
)

cards = Table(
    "cards",
    metadata,
    _person(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    _needed("dormant", Boolean),  # their word list has no answer to it
    _needed("queue", Integer),  # 0 in box 0, 1 in a higher one, 2 if it is new
    Column("due", Double),  # null while it is out of the schedule
    _needed("box", Integer),
    Column("stability", Double),
    Column("difficulty", Double),
    _needed("phase", Integer),
    Column("last_asked", Double),
    Column("last_right", Double),
    _needed("right", Integer),
    _needed("missed", Integer),
    _needed("wrong_guesses", Integer),
    _needed("streak", Integer),
    Column("lesson", JSON(none_as_null=True)),  # where it came from, and a puzzle's answers
    Index("cards_by_due", "person", "dormant", "kind", "queue", "due"),
)

answers = Table(
    "answers",
    metadata,
    Column("id", Integer, primary_key=True),
    _person(),
    Column("quiz", Text, index=True),
    _needed("kind", Text),
    _needed("question", Text),
    _needed("verdict", Text),  # right, shaky or missed
    _needed("found", Integer),
    _needed("missed", JSON),
    _needed("wrong", JSON),
    _needed("made", Double),
    Index("answers_by_person", "person", "made", "verdict"),
    sqlite_autoincrement=True,
)

quizzes = Table(
    "quizzes",
    metadata,
    Column("id", Text, primary_key=True),
    _person(index=True),
    _needed("title", Text),
    _needed("plan", JSON),
    Column("total", Integer),  # null if it asks whatever is due
    _needed("number", Integer),  # of the question that is showing
    Column("asking", JSON(none_as_null=True)),  # that question, until the quiz is over
    _needed("score", JSON),  # of the questions before it
    _needed("used", Double),
)

questions = Table(
    "questions",
    metadata,
    Column("quiz", ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    _needed("kind", Text),
    _needed("question", Text),
)

saved_lists = Table(
    "saved_lists",
    metadata,
    _person(primary_key=True),
    Column("name_key", Text, primary_key=True),
    _needed("name", Text),
    _needed("origin", Text),  # its search, or its file
    _needed("size", Integer),
    _needed("made", Double),
    _needed("words", Text),  # one a line
)

phrases = Table(
    "phrases",
    metadata,
    _person(primary_key=True),
    Column("stem", Text, primary_key=True),  # as an alphagram
    _needed("name", Text),  # of the stem, as they know it
    _needed("phrase", Text),
    _needed("word_list", Text),  # that it was written for
)

stations = Table(
    "stations",
    metadata,
    Column("id", Text, primary_key=True),
    _person(index=True),
    _needed("name", Text),
    _needed("word_list", Text),
    _needed("digest", Text),
    _needed("tiles", JSON),
    Column("password", Text),  # its argon2 hash
    _needed("open", Boolean),
    _needed("made", Double),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("station", ForeignKey("stations.id", ondelete="CASCADE"), nullable=False, index=True),
    _needed("words", Text),
    _needed("acceptable", Boolean),
    _needed("made", Double),
    sqlite_autoincrement=True,
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    _needed("settings", JSON),
    _needed("revision", Integer),
)

organisers = Table(
    "organisers",
    metadata,
    Column("club", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    _person(primary_key=True),
)

# A club's members, results and nights. None is ever removed, so a copy in memory catches up by
# reading those of later revisions.
club_entries = Table(
    "club_entries",
    metadata,
    Column("club", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    _needed("revision", Integer),
    _needed("entry", Text),  # as JSON, without the fields that have their usual values
    Index("club_entries_by_revision", "club", "revision"),
)
