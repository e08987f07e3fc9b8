"""The people of rating lists. Their starting ratings are in the list's own row, by their ids."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Table, Text

from tilewright.site.core.database.columns import event_column, metadata, needed

rating_lists = Table(
    "rating_lists",
    metadata,
    Column("id", Text, primary_key=True),
    Column("keeper", ForeignKey("people.id"), nullable=False, index=True),
    needed("name", Text),
    needed("system", Text),
    needed("start", JSON),  # the starting ratings, by the ids of rated_people
    needed("events", JSON),  # their ids
    needed("listed", Boolean, default=False),
    needed("archived", Boolean, default=False),
    needed("revision", Integer),
)

rated_people = Table(
    "rated_people",
    metadata,
    Column("list", ForeignKey("rating_lists.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    needed("name", Text),
    needed("page", Text),
    needed("membership", Text),
    needed("aliases", JSON),
    needed("apart_from", JSON),
    Column("merged_into", Integer),
    needed("merge_order", Integer),
    needed("overrides", JSON),
)

# Whom each player of an event was matched to. It is kept when the event is taken off the list.
rated_players = Table(
    "rated_players",
    metadata,
    Column("list", ForeignKey("rating_lists.id", ondelete="CASCADE"), primary_key=True),
    event_column(primary_key=True),
    Column("player", Integer, primary_key=True),
    needed("person", Integer),
    needed("name", Text),
    needed("membership", Text),
    Column("filled_as", Integer),
    needed("doubt", Text),
)
