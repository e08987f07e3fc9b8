"""The lists of words that a person has saved."""

import time
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, func, insert, select

from tilewright import wording
from tilewright.errors import InputError, MalformedError
from tilewright.files.text import tidy
from tilewright.names import name_key
from tilewright.site.core.errors import ConflictError
from tilewright.site.core.schemas import View, to_datetime
from tilewright.site.study.student import Student
from tilewright.site.study.tables import saved_lists
from tilewright.study.list_reader import MAX_SAVED_WORDS
from tilewright.study.questions import normalize_question
from tilewright.study.words import Words

MAX_LISTS = 1000
MAX_TOTAL_WORDS = 3_000_000


class SavedListRead(View):
    name: str
    origin: str
    size: int
    made: datetime


def list_saved_lists(student: Student) -> list[SavedListRead]:
    columns = saved_lists.c.name, saved_lists.c.origin, saved_lists.c.size, saved_lists.c.made
    own = select(*columns).where(saved_lists.c.person == student.person)
    with student.database.reading() as db:
        rows = db.execute(own.order_by(saved_lists.c.name_key)).all()
    return [
        SavedListRead(name=x.name, origin=x.origin, size=x.size, made=to_datetime(x.made))
        for x in rows
    ]


def save_list(
    student: Student, name: str, words: Sequence[str], origin: str, *, replace: bool = False
) -> SavedListRead:
    """The words are kept as they are now, whatever later becomes of the word list."""
    name, now = tidy(name), time.time()
    if not 0 < len(name) <= 60 or set(name) & set('"“”'):
        raise MalformedError("a list's name has 1 to 60 characters, and no quotation marks")
    if not 0 < len(words) <= MAX_SAVED_WORDS:
        raise InputError(
            f"a saved list has 1 to {MAX_SAVED_WORDS:,} words, and this has {len(words):,}"
        )
    own, origin = saved_lists.c.person == student.person, tidy(origin)[:300]
    with student.database.writing() as db:
        same = delete(saved_lists).where(own, saved_lists.c.name_key == name_key(name))
        if db.execute(same).rowcount and not replace:
            raise ConflictError(
                f"you have a list called {name} already. Replace it, or choose another name"
            )
        count, size = db.execute(
            select(func.count(), func.sum(saved_lists.c.size)).where(own)
        ).one()
        if count >= MAX_LISTS or (size or 0) + len(words) > MAX_TOTAL_WORDS:
            raise InputError(
                f"you can save {MAX_LISTS:,} lists, of {MAX_TOTAL_WORDS:,} words in all"
            )
        values = {"name": name, "name_key": name_key(name), "origin": origin, "size": len(words)}
        text = "\n".join(words)
        db.execute(
            insert(saved_lists).values(person=student.person, made=now, words=text, **values)
        )
    return SavedListRead(name=name, origin=origin, size=len(words), made=to_datetime(now))


def save_imported_list(student: Student, name: str, words: Sequence[str], origin: str) -> str:
    """Save an imported list without replacing another of its name, and return the name it has."""
    try:
        save_list(student, name, words, origin)
    except ConflictError:
        if list(student.saved_words(name)) != list(words):
            name = f"{name[:49]} (imported)"
            save_list(student, name, words, origin, replace=True)
    return name


def delete_list(student: Student, name: str) -> None:
    student.saved_words(name)
    own = saved_lists.c.person == student.person, saved_lists.c.name_key == name_key(name)
    with student.database.writing() as db:
        db.execute(delete(saved_lists).where(*own))


def text_of(student: Student, name: str) -> bytes:
    return "".join(f"{word}\n" for word in student.saved_words(name)).encode()


def notes_on_unknown_words(saved: Sequence[str], words: Words) -> list[str]:
    known = set(words._index.words(words._index.all_ids[words._index.mask_of_words(saved)]))
    others = [word for word in saved if word not in known]
    if len(others) > len(saved) / 2 and all(_is_alphagram(word, words) for word in others):
        return ["These are alphagrams: an anagram quiz or cards will ask for their words."]
    kept = f"Kept, though not in the {words.lexicon.name} word list: {wording.join_names(others)}."
    return [kept] if others else []


def _is_alphagram(word: str, words: Words) -> bool:
    return normalize_question(words._index, "anagrams", word) == word
