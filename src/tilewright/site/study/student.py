"""One person at their studies: their settings, and the words as they see them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Annotated

from pydantic import Field
from sqlalchemy import Connection, bindparam, insert, select, update

from tilewright import progress
from tilewright.errors import unknown_name
from tilewright.lexicon import registry
from tilewright.names import name_key
from tilewright.site.core import word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.schemas import Label, RequestModel
from tilewright.site.study.tables import cards, saved_lists, students
from tilewright.study.questions import can_be_asked
from tilewright.study.scheduling import SchedulingMethod
from tilewright.study.words import Words

OpenWords = Callable[[str | None, str | None], Words]  # by the names of a list and of its mark
ROWS_PER_TRANSACTION = 2000  # rows to a transaction, so that games' moves can be stored in between


class StudySettings(RequestModel):
    word_list: Annotated[Label | None, Field(description="Null for the default.")] = None
    mark: Annotated[Label | None, Field(description="Words not in this list get a #.")] = None
    method: SchedulingMethod = "fsrs"
    retention: Annotated[float, Field(ge=0.7, le=0.99, description="What FSRS aims at.")] = 0.9
    from_games: Annotated[bool, Field(description="Whether reviews add cards.")] = True


class Student:
    def __init__(self, database: Database, person: int, open_words: OpenWords) -> None:
        self.database, self.person, self._open_words = database, person, open_words
        with database.reading() as db:
            self.settings, self._checked = load_settings(db, person)

    @cached_property
    def words(self) -> Words:
        """In their own list, against which their cards are checked whenever it has changed."""
        words = self.words_in(None)
        if words.lexicon.digest != self._checked:
            self._check_cards(words)
        return words

    def words_in(self, word_list: str | None, mark: str | None = None) -> Words:
        """A list of theirs that has been removed gives way to the default."""
        own, marked = (
            name if name and registry.find_metadata(name) else None
            for name in (self.settings.word_list, self.settings.mark)
        )
        words = self._open_words(word_list or own, marked if mark is None else mark or None)
        words._sources = replace(words._sources, saved_list=self.saved_words)
        return words

    def configure(self, settings: StudySettings) -> StudySettings:
        names = {"word_list": settings.word_list, "mark": settings.mark}
        spelled = {
            key: word_lists.load_by_name(name).name if name else None for key, name in names.items()
        }
        self.settings = settings.model_copy(update=spelled)
        with self.database.writing() as db:
            self._store(db, settings=self.settings.model_dump())
        vars(self).pop("words", None)
        return self.settings

    def saved_words(self, name: str) -> Iterable[str]:
        own = saved_lists.c.person == self.person
        with self.database.reading() as db:
            words = db.scalar(
                select(saved_lists.c.words).where(own, saved_lists.c.name_key == name_key(name))
            )
            if words is None:
                names = list(db.scalars(select(saved_lists.c.name).where(own)))
                raise unknown_name("saved list", name, names, "")
        return str(words).split("\n")

    def _check_cards(self, words: Words) -> None:
        """Only `dormant` changes: a card keeps its history for the day when its words return."""
        own = cards.c.person == self.person
        with self.database.reading() as db:
            rows = db.execute(
                select(cards.c.kind, cards.c.question, cards.c.dormant).where(own)
            ).all()
        flip = (
            update(cards)
            .where(own, cards.c.kind == bindparam("of"), cards.c.question == bindparam("asking"))
            .values(dormant=bindparam("now"))
        )
        with progress.task(
            f"Checking your cards against {words.lexicon.name}", len(rows)
        ) as advance:
            for start in range(0, len(rows), ROWS_PER_TRANSACTION):
                changed = [
                    {"of": kind, "asking": question, "now": not dormant}
                    for kind, question, dormant in rows[start : start + ROWS_PER_TRANSACTION]
                    if dormant == can_be_asked(words._index, kind, question)
                ]
                if changed:
                    with self.database.writing() as db:
                        db.execute(flip, changed)
                advance(min(ROWS_PER_TRANSACTION, len(rows) - start))
        self._checked = words.lexicon.digest
        with self.database.writing() as db:
            self._store(db, checked=self._checked)

    def _store(self, db: Connection, **values: object) -> None:
        own = update(students).where(students.c.person == self.person)
        if not db.execute(own.values(values)).rowcount:
            db.execute(
                insert(students).values(
                    {"person": self.person, "settings": {}, "checked": ""} | values
                )
            )


def load_settings(db: Connection, person: int) -> tuple[StudySettings, str]:
    row = db.execute(select(students).where(students.c.person == person)).first()
    return StudySettings.model_validate(row.settings if row else {}), row.checked if row else ""
