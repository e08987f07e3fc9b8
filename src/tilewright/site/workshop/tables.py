"""The table of the boards and tile sets that people design."""

from sqlalchemy import JSON, Column, Double, Table, Text

from tilewright.site.core.database.columns import metadata, needed, person_column

designs = Table(
    "designs",
    metadata,
    Column("id", Text, primary_key=True),
    person_column(index=True),
    needed("name", Text),
    needed("board", JSON),  # these two as in a saved game
    needed("tiles", JSON),
    needed("word_list", Text),
    needed("made", Double),
)
