"""The tables of the word judge's stations and their log."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, Table, Text

from tilewright.site.core.database.columns import metadata, needed, person_column

stations = Table(
    "stations",
    metadata,
    Column("id", Text, primary_key=True),
    person_column(index=True),
    needed("name", Text),
    needed("word_list", Text),
    needed("digest", Text),
    needed("tiles", JSON),
    Column("password", Text),  # its argon2 hash
    needed("open", Boolean),
    needed("made", Double),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("station", ForeignKey("stations.id", ondelete="CASCADE"), nullable=False, index=True),
    needed("words", Text),
    needed("acceptable", Boolean),
    needed("made", Double),
    sqlite_autoincrement=True,
)
