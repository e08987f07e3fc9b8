"""The tables of settings, people, credentials and server processes."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from tilewright.site.core.database.columns import metadata, required

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    required("value", JSON),
)

people = Table(
    "people",
    metadata,
    Column("id", Integer, primary_key=True),
    required("kind", Text),  # guest, member or robot
    required("name", Text),
    required("name_key", Text, unique=True),
    Column("password", Text),  # its argon2 hash
    required("owner", Boolean, default=False),
    required("closed", Boolean, default=False),
    required("joined", Double),
    required("rating", Double),
    required("deviation", Double),
    required("volatility", Double),
    required("rated_games", Integer, default=0),
    Column("last_rated", Double),
    Column("on_telnet", BigInteger, index=True),  # uptime, as it was last stored
    sqlite_autoincrement=True,
)

# Credentials: cookies, tokens and links. Only the SHA-256 of each secret is stored.
keys = Table(
    "keys",
    metadata,
    Column("id", Integer, primary_key=True),
    required("digest", Text, unique=True),
    required("kind", Text),  # browser, token, telnet, owner-link or password-link
    Column("person", ForeignKey("people.id"), index=True),
    required("label", Text, default=""),
    required("made", Double),
    Column("expires", Double),
    sqlite_autoincrement=True,
)

# The server's processes. A row that names one as its worker is leased until it stops beating.
processes = Table(
    "processes",
    metadata,
    Column("id", Text, primary_key=True),
    required("seen", BigInteger),  # uptime
)

# The last three tables hold rate limits and files, and are used only with PostgreSQL.
buckets = Table(
    "buckets",
    metadata,
    Column("key", Text, primary_key=True),
    required("full_at", Double),
)

holdings = Table(
    "holdings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("worker", Text, primary_key=True),
    required("count", Integer),
)

shared_files = Table(
    "shared_files",
    metadata,
    Column("path", Text, primary_key=True),  # in the data folder
    required("digest", Text),
    required("content", LargeBinary),
)
