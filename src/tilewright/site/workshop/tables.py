"""The table of the boards and tile sets that people design."""

from sqlalchemy import JSON, Column, Double, Table, Text

from tilewright.site.core.database.columns import metadata, person_column, required

designs = Table(
    "designs",
    metadata,
    Column("id", Text, primary_key=True),
    person_column(index=True),
    required("name", Text),
    required("board", JSON),  # board and tiles have the same JSON as in a saved game
    required("tiles", JSON),
    required("word_list", Text),
    required("made", Double),
)
