"""Stores a player's anamonics. Each is checked against the current word list when it is read."""

from contextlib import suppress

from sqlalchemy import delete, func, insert, select

from tilewright.errors import InputError, MalformedError, NotFoundError
from tilewright.files.text import tidy
from tilewright.site.study.schemas import AnamonicRead
from tilewright.site.study.student import Student
from tilewright.site.study.tables import phrases
from tilewright.study.letters import parse_codes
from tilewright.study.questions import question_for
from tilewright.study.words import Words

MAX_ANAMONICS = 10_000


def list_anamonics(student: Student, words: Words, stem: str | None = None) -> list[AnamonicRead]:
    """List the player's anamonics, or just one stem's, starting with any that are incorrect.

    A phrase that was written in another alphabet is left out.
    """
    own = select(phrases).where(phrases.c.person == student.person).order_by(phrases.c.stem)
    if stem is not None:
        own = own.filter_by(stem=_stem_key(words, stem))
    with student.database.reading() as db:
        rows = db.execute(own).all()
    found, name = [], words.lexicon.name
    for row in rows:
        with suppress(MalformedError):
            checked = words.check(row.name, row.phrase)
            found.append(AnamonicRead(written_for=row.word_list, checked_in=name, checked=checked))
    return sorted(found, key=lambda saved: saved.checked.holds)


def save_anamonic(student: Student, words: Words, stem: str, phrase: str) -> AnamonicRead:
    """Check and save an anamonic. An incorrect phrase is saved too, to be finished later."""
    checked, name = words.check(stem, tidy(phrase)), words.lexicon.name
    if not checked.phrase:
        raise MalformedError("type a phrase")
    if not checked.letters:
        raise InputError(f"no letter makes a word with that stem in the {name} list")
    key = _stem_key(words, stem)
    store_anamonic(student, key, checked.stem, checked.phrase, name, replace=True)
    return AnamonicRead(written_for=name, checked_in=name, checked=checked)


def store_anamonic(
    student: Student, stem: str, name: str, phrase: str, word_list: str, *, replace: bool
) -> None:
    """Store a phrase unchecked, under `stem`, which is an alphagram."""
    own = phrases.c.person == student.person
    with student.database.writing() as db:
        if not replace and db.execute(select(phrases).where(own, phrases.c.stem == stem)).first():
            return
        db.execute(delete(phrases).where(own, phrases.c.stem == stem))
        if db.execute(select(func.count()).where(own)).scalar_one() >= MAX_ANAMONICS:
            raise InputError(f"you can save {MAX_ANAMONICS:,} phrases")
        values = {"stem": stem, "name": name, "phrase": phrase, "word_list": word_list}
        db.execute(insert(phrases).values(person=student.person, **values))


def delete_anamonic(student: Student, words: Words, stem: str) -> None:
    own = phrases.c.person == student.person, phrases.c.stem == _stem_key(words, stem)
    with student.database.writing() as db:
        if not db.execute(delete(phrases).where(*own)).rowcount:
            raise NotFoundError("you have no phrase for that stem")


def _stem_key(words: Words, stem: str) -> str:
    index = words._index
    return question_for(index, "stems", parse_codes(stem.rstrip("*#"), index.alphabet))
