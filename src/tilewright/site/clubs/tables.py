"""The database tables for clubs."""

from sqlalchemy import JSON, Column, ForeignKey, Index, Integer, Table, Text

from tilewright.site.core.database.columns import metadata, person_column, required

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    required("settings", JSON),
    required("revision", Integer),
)

organisers = Table(
    "organisers",
    metadata,
    Column("club", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    person_column(primary_key=True),
)

# A club's members, results, nights and imports. Deleted ones keep a row, so a cached club can be
# updated just by reading the rows of later revisions.
club_entries = Table(
    "club_entries",
    metadata,
    Column("club", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    required("revision", Integer),
    required("entry", Text),  # as JSON, without the fields that have their usual values
    Column("person", Integer, index=True),  # repeats a member's account, to find a person's clubs
    Index("club_entries_by_revision", "club", "revision"),
)
