"""The metadata and the column definitions that the features' tables share."""

from typing import Any

from sqlalchemy import (
    Column,
    ForeignKey,
    MetaData,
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


def required(name: str, kind: Any, **more: Any) -> Column[Any]:  # noqa: ANN401
    return Column(name, kind, nullable=False, **more)


def game_column(**more: Any) -> Column[str]:  # noqa: ANN401
    return Column("game", Text, ForeignKey("games.id", ondelete="CASCADE"), nullable=False, **more)


def event_column(**more: Any) -> Column[str]:  # noqa: ANN401
    return Column(
        "event", Text, ForeignKey("events.id", ondelete="CASCADE"), nullable=False, **more
    )


def person_column(**more: Any) -> Column[int]:  # noqa: ANN401
    return Column("person", ForeignKey("people.id"), nullable=False, **more)
