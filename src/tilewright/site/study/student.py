"""`Student`, which holds a player's id and settings, and is passed to the other study modules."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import TypeVar

from sqlalchemy import Connection, bindparam, insert, select, update

from tilewright import progress
from tilewright.errors import unknown_name
from tilewright.lexicon import registry
from tilewright.names import name_key
from tilewright.site.core import word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.study.schemas import StudySettings
from tilewright.site.study.tables import cards, saved_lists, students
from tilewright.study.questions import can_be_asked
from tilewright.study.words import Words

T = TypeVar("T")
OpenWords = Callable[[str | None, str | None], Words]  # takes the names of a list and its mark
ROWS_PER_TRANSACTION = 2000  # bulk writes are split up, so that they do not hold up games' moves


class Student:
    """One player's study settings, with access to their word list and their saved lists."""

    def __init__(self, database: Database, person: int, open_words: OpenWords) -> None:
        self.database, self.person, self._open_words = database, person, open_words
        with database.reading() as db:
            self.settings, self._checked = load_settings(db, person)

    @cached_property
    def words(self) -> Words:
        """The player's word list. If it has changed, cards with no answer in it go dormant."""
        words = self.words_in(None)
        if words.lexicon.digest != self._checked:
            self._update_dormant(words)
        return words

    def words_in(self, word_list: str | None, mark: str | None = None) -> Words:
        """Open a word list, and a second list, `mark`, whose missing words are shown with a #.

        None takes a list from the settings, if it is still installed. An empty `mark` means none.
        """
        own, marked = (
            name if name and registry.find_metadata(name) else None
            for name in (self.settings.word_list, self.settings.mark)
        )
        words = self._open_words(word_list or own, marked if mark is None else mark or None)
        words._sources = replace(words._sources, saved_list=self.saved_words)
        return words

    def configure(self, settings: StudySettings) -> StudySettings:
        """Store new settings, with each list's name spelled as it is installed."""
        names = {"word_list": settings.word_list, "mark": settings.mark}
        spelled = {key: word_lists.load_by_name(x).name if x else None for key, x in names.items()}
        self.settings = settings.model_copy(update=spelled)
        with self.database.writing() as db:
            self._store(db, settings=self.settings.model_dump())
        vars(self).pop("words", None)
        return self.settings

    def saved_words(self, name: str) -> Iterable[str]:
        """Return the words of the player's saved list of this name."""
        own = select(saved_lists.c.words).filter_by(person=self.person)
        with self.database.reading() as db:
            words = db.scalar(own.filter_by(name_key=name_key(name)))
            if words is None:
                names = list(db.scalars(own.with_only_columns(saved_lists.c.name)))
                raise unknown_name("saved list", name, names, "")
        return str(words).split("\n")

    def _update_dormant(self, words: Words) -> None:
        """Stop asking cards with no answer in this word list, and resume the rest."""
        own = select(cards.c.kind, cards.c.question, cards.c.dormant).filter_by(person=self.person)
        with self.database.reading() as db:
            rows = db.execute(own).all()
        key = {"person": self.person, "kind": bindparam("of"), "question": bindparam("asking")}
        flip = update(cards).filter_by(**key).values(dormant=bindparam("now"))
        label = f"Checking your cards against {words.lexicon.name}"
        with progress.task(label, len(rows)) as advance:
            for batch in batches(rows):
                changed = [
                    {"of": kind, "asking": question, "now": not dormant}
                    for kind, question, dormant in batch
                    if dormant == can_be_asked(words._index, kind, question)
                ]
                if changed:
                    with self.database.writing() as db:
                        db.execute(flip, changed)
                advance(len(batch))
        self._checked = words.lexicon.digest
        with self.database.writing() as db:
            self._store(db, checked=self._checked)

    def _store(self, db: Connection, **values: object) -> None:
        if not db.execute(update(students).filter_by(person=self.person).values(values)).rowcount:
            empty = {"person": self.person, "settings": {}, "checked": ""}
            db.execute(insert(students).values(empty | values))


def load_settings(db: Connection, person: int) -> tuple[StudySettings, str]:
    """Return a person's settings, and the digest of the word list last used for their cards."""
    row = db.execute(select(students).filter_by(person=person)).first()
    return StudySettings.model_validate(row.settings if row else {}), row.checked if row else ""


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Split items into lists that are small enough to write in one transaction."""
    rest = iter(items)
    return iter(lambda: list(islice(rest, ROWS_PER_TRANSACTION)), [])
