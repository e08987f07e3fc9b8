"""The table of reviews, which is also their queue."""

from sqlalchemy import JSON, Column, Double, ForeignKey, Index, Table, Text

from tilewright.site.core.database.columns import game_column, metadata, required

reviews = Table(
    "reviews",
    metadata,
    game_column(primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False),  # whose engine time it takes
    required("status", Text, index=True),  # waiting, done, failed or outdated
    required("place", Double),  # in the queue
    required("seconds", Double),  # about how long each turn's work takes two threads
    Column("result", JSON(none_as_null=True)),
    Column("tally", JSON(none_as_null=True)),  # the little of the result that statistics need
    Column("problem", Text),
    Column("worker", Text),
    Column("progress", Double),
    Column("inputs", Text),  # a key for all that the result came from, apart from the moves
    Column("finished", Double, index=True),
    Index("reviews_by_inputs", "status", "inputs", "game"),
)
