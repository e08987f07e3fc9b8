"""Stores a player's own named lists of words."""

import time
from collections.abc import Sequence

from sqlalchemy import delete, func, insert, select

from tilewright.errors import InputError, MalformedError, error_source
from tilewright.files.text import tidy
from tilewright.names import name_key
from tilewright.site.core.errors import ConflictError
from tilewright.site.core.schemas import to_datetime
from tilewright.site.study.schemas import SavedListCreate, SavedListRead, SavedListResult
from tilewright.site.study.student import Student
from tilewright.site.study.tables import saved_lists
from tilewright.study.list_reader import MAX_SAVED_WORDS, parse_saved_list, parse_typed_words
from tilewright.study.questions import normalize_question
from tilewright.study.words import Words
from tilewright.wording import join_names

MAX_LISTS = 1000
MAX_TOTAL_WORDS = 3_000_000


def list_saved_lists(student: Student) -> list[SavedListRead]:
    own = select(*saved_lists.c["name", "origin", "size", "made"]).filter_by(person=student.person)
    with student.database.reading() as db:
        rows = db.execute(own.order_by(saved_lists.c.name_key)).all()
    return [SavedListRead.model_validate(x._asdict() | {"made": to_datetime(x.made)}) for x in rows]


def create_list(student: Student, request: SavedListCreate) -> SavedListResult:
    """Save the words that a search finds, or the words that were typed."""
    if (request.query is None) == (request.words is None):
        raise MalformedError("give either a query or words")
    words = student.words_in(request.word_list)
    if request.query is not None:
        found = words.search(request.query)
    else:
        found = parse_typed_words(request.words or "", words.lexicon._tiles)
    saved = save_list(student, request.name, found, request.query or "", replace=request.replace)
    return SavedListResult(saved=saved, notes=notes_on_unknown_words(found, words))


def upload_list(
    student: Student, name: str, content: bytes, file: str, encoding: str | None, *, replace: bool
) -> SavedListResult:
    """Save the words of an uploaded file."""
    words = student.words
    with error_source(tidy(file) or None):
        found = parse_saved_list(content, file, words._index, words._sources, encoding)
    saved = save_list(student, name, found.words, found.search or file, replace=replace)
    notes = found.notes + notes_on_unknown_words(found.words, words)
    return SavedListResult(saved=saved, notes=notes)


def save_list(
    student: Student, name: str, words: Sequence[str], origin: str, *, replace: bool = False
) -> SavedListRead:
    """Store the words under a name. They stay as they are, even if the word list changes."""
    name, size, now = tidy(name), len(words), time.time()
    if not 0 < len(name) <= 60 or set(name) & set('"“”'):
        raise MalformedError("a list's name has 1 to 60 characters, and no quotation marks")
    if not 0 < size <= MAX_SAVED_WORDS:
        raise InputError(f"a saved list has 1 to {MAX_SAVED_WORDS:,} words, and this has {size:,}")
    key = {"person": student.person, "name_key": name_key(name)}
    totals = select(func.count(), func.sum(saved_lists.c.size))
    saved = SavedListRead(name=name, origin=tidy(origin)[:300], size=size, made=to_datetime(now))
    with student.database.writing() as db:
        if db.execute(delete(saved_lists).filter_by(**key)).rowcount and not replace:
            advice = "Replace it, or choose another name"
            raise ConflictError(f"you have a list called {name} already. {advice}")
        count, total = db.execute(totals.where(saved_lists.c.person == student.person)).one()
        if count >= MAX_LISTS or (total or 0) + size > MAX_TOTAL_WORDS:
            limits = f"{MAX_LISTS:,} lists, of {MAX_TOTAL_WORDS:,} words in all"
            raise InputError(f"you can save {limits}")
        row = vars(saved) | key | {"made": now, "words": "\n".join(words)}
        db.execute(insert(saved_lists).values(row))
    return saved


def save_imported_list(student: Student, name: str, words: Sequence[str], origin: str) -> str:
    """Save a list, renaming it if a different list has its name. Return the name that it gets."""
    try:
        save_list(student, name, words, origin)
    except ConflictError:
        if list(student.saved_words(name)) != list(words):
            name = f"{name[:49]} (imported)"
            save_list(student, name, words, origin, replace=True)
    return name


def delete_list(student: Student, name: str) -> None:
    student.saved_words(name)  # refuses an unknown name, with a suggestion
    with student.database.writing() as db:
        db.execute(delete(saved_lists).filter_by(person=student.person, name_key=name_key(name)))


def notes_on_unknown_words(saved: Sequence[str], words: Words) -> list[str]:
    """Return a note for the player if some of the saved words are not in their word list."""
    index = words._index
    known = set(index.words(index.all_ids[index.mask_of_words(saved)]))
    unknown = [word for word in saved if word not in known]
    are_alphagrams = (normalize_question(index, "anagrams", word) == word for word in unknown)
    if len(unknown) > len(saved) / 2 and all(are_alphagrams):
        return ["These are alphagrams: an anagram quiz or cards will ask for their words."]
    note = f"Kept, though not in the {words.lexicon.name} word list: {join_names(unknown)}."
    return [note] if unknown else []
