"""The tables of the word judge's stations and their log."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, Table, Text

from tilewright.site.core.database.columns import metadata, person_column, required

stations = Table(
    "stations",
    metadata,
    Column("id", Text, primary_key=True),
    person_column(index=True),
    required("name", Text),
    required("word_list", Text),
    required("digest", Text),
    required("tiles", JSON),
    Column("password", Text),  # its argon2 hash
    required("open", Boolean),
    required("made", Double),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("station", ForeignKey("stations.id", ondelete="CASCADE"), nullable=False, index=True),
    required("words", Text),
    required("acceptable", Boolean),
    required("made", Double),
    sqlite_autoincrement=True,
)
