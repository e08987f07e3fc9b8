"""A person's anamonics. They are checked whenever they are shown, so a change of list is felt."""

from contextlib import suppress

from sqlalchemy import delete, func, insert, select

from tilewright.errors import InputError, MalformedError, NotFoundError
from tilewright.files.text import tidy
from tilewright.site.core.schemas import View
from tilewright.site.study.student import Student
from tilewright.site.study.tables import phrases
from tilewright.study.anamonics import AnamonicCheck
from tilewright.study.letters import parse_codes
from tilewright.study.questions import question_for
from tilewright.study.words import Words

MAX_ANAMONICS = 10_000


class AnamonicRead(View):
    written_for: str
    checked_in: str
    checked: AnamonicCheck


def list_anamonics(student: Student, words: Words, stem: str | None = None) -> list[AnamonicRead]:
    """Those that no longer hold come first. Those in other tiles are left out."""
    own = select(phrases).where(phrases.c.person == student.person).order_by(phrases.c.stem)
    with student.database.reading() as db:
        rows = db.execute(
            own if stem is None else own.where(phrases.c.stem == _stem_key(words, stem))
        ).all()
    found, name = [], words.lexicon.name
    for row in rows:
        with suppress(MalformedError):
            checked = words.check(row.name, row.phrase)
            found.append(AnamonicRead(written_for=row.word_list, checked_in=name, checked=checked))
    return sorted(found, key=lambda one: one.checked.holds)


def save_anamonic(student: Student, words: Words, stem: str, phrase: str) -> AnamonicRead:
    """One that does not hold yet is kept too, so that work on it can go on."""
    checked, name = words.check(stem, tidy(phrase)), words.lexicon.name
    if not checked.phrase:
        raise MalformedError("type a phrase")
    if not checked.letters:
        raise InputError(f"no letter makes a word with that stem in the {name} list")
    store_anamonic(
        student, _stem_key(words, stem), checked.stem, checked.phrase, name, replace=True
    )
    return AnamonicRead(written_for=name, checked_in=name, checked=checked)


def store_anamonic(
    student: Student, stem: str, name: str, phrase: str, word_list: str, *, replace: bool
) -> bool:
    own = phrases.c.person == student.person
    with student.database.writing() as db:
        if not replace and db.execute(select(phrases).where(own, phrases.c.stem == stem)).first():
            return False
        db.execute(delete(phrases).where(own, phrases.c.stem == stem))
        if db.execute(select(func.count()).where(own)).scalar_one() >= MAX_ANAMONICS:
            raise InputError(f"you can save {MAX_ANAMONICS:,} phrases")
        values = {"stem": stem, "name": name, "phrase": phrase, "word_list": word_list}
        db.execute(insert(phrases).values(person=student.person, **values))
    return True


def delete_anamonic(student: Student, words: Words, stem: str) -> None:
    own = phrases.c.person == student.person, phrases.c.stem == _stem_key(words, stem)
    with student.database.writing() as db:
        if not db.execute(delete(phrases).where(*own)).rowcount:
            raise NotFoundError("you have no phrase for that stem")


def _stem_key(words: Words, stem: str) -> str:
    return question_for(
        words._index, "stems", parse_codes(stem.rstrip("*#"), words._index.alphabet)
    )
