"""Reads and writes Zyzzyva's cardboxes, which are SQLite files of one kind of question each."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePath

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.disk import MEGABYTE
from tilewright.study.card_state import CardState
from tilewright.study.questions import CardKind

MAX_CARDBOX_BYTES = 128 * MEGABYTE
MAX_IMPORTED_CARDS = 1_000_000
_TOO_MANY = f"a cardbox here has at most {MAX_IMPORTED_CARDS:,} cards"
SQLITE_HEADER = b"SQLite format 3\0"
FILE_NAMES: dict[CardKind, str] = {
    "anagrams": "Anagrams",
    "anagrams-with-hooks": "Anagrams with Hooks",
    "hooks": "Hooks",
}
_NUMBER_COLUMNS = ("correct", "incorrect", "streak", "last_correct", "cardbox", "next_scheduled")
_USUAL_DIFFICULTY = 50  # Zyzzyva always writes this value, and never reads it
_MAX_TIMESTAMP = 2**32  # Zyzzyva's times are unsigned 32-bit seconds since 1970
_MAX_UNREADABLE_ROWS = 20_000
_MAX_MILLION_STEPS = 300  # a limit on the work of SQLite's virtual machine


@dataclass
class Cardbox:
    """The cards read from a cardbox file, and a message for each row that could not be read."""

    cards: list[tuple[str, CardState]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    damaged: bool = False


def kind_from_file_name(name: str) -> CardKind:
    plain = PurePath(name).stem.lower()
    if "hook" not in plain:
        return "anagrams"
    return "anagrams-with-hooks" if "anagram" in plain else "hooks"


def read_cardbox(content: bytes) -> Cardbox:
    """Read the cards of a cardbox file. Bad rows are skipped, and listed in `faults`."""
    box = Cardbox()
    for number, (question, *figures) in enumerate(_read_rows(content, box), 1):
        if number > MAX_IMPORTED_CARDS:
            raise MalformedError(_TOO_MANY)
        try:
            if not isinstance(question, str) or not question.strip():
                raise MalformedError("it has no question")
            if not re.fullmatch(r"(?:[^\W\d]|[?·| ]){1,100}", question):
                raise MalformedError("its question is not letters")
            box.cards.append((question.replace("_", "?"), _card_state(figures)))
        except MalformedError as error:
            box.faults.append(f"row {number:,}, {quoted(question)}: {error.cause}")
    return box


def write_cardbox(cards: Iterable[tuple[str, CardState]]) -> bytes:
    """Return the bytes of a cardbox file that holds these questions and their states."""
    rows = (
        (
            question,
            *(card.right, card.missed, card.streak, int(card.last_right or 0), _USUAL_DIFFICULTY),
            *((None, None) if card.due is None else (card.box, int(card.due))),
        )
        for question, card in cards
    )
    with closing(sqlite3.connect(":memory:")) as file:
        file.execute(
            "CREATE TABLE questions (question varchar(16), correct integer, incorrect integer, "
            "streak integer, last_correct integer, difficulty integer, cardbox integer, "
            "next_scheduled integer)"
        )
        file.execute("CREATE UNIQUE INDEX question_index ON questions (question)")
        file.executemany("INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        file.commit()
        return file.serialize()


def _read_rows(content: bytes, box: Cardbox) -> Iterator[tuple[object, ...]]:
    """Yield the rows of the file's `questions` table, and set `box.damaged` if some are lost.

    The file is untrusted, so it is opened in memory with limits on SQLite's work.
    """
    if not content.startswith(SQLITE_HEADER):
        raise MalformedError("this is not a cardbox: Zyzzyva's are SQLite files named Anagrams.db")
    if content[18:20] != b"\1\1":  # a file whose header says WAL mode cannot be opened in memory
        content = b"".join([content[:18], b"\1\1", memoryview(content)[20:]])
    steps = count()
    try:
        with closing(sqlite3.connect(":memory:")) as file:
            file.deserialize(content)
            file.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 100_000)
            file.set_progress_handler(lambda: next(steps) > _MAX_MILLION_STEPS, 1_000_000)
            file.text_factory = lambda text: text.decode(errors="replace")
            file.execute("PRAGMA trusted_schema=OFF")
            file.execute("PRAGMA writable_schema=ON")  # lets a truncated file open
            tables = file.execute("SELECT lower(name) FROM sqlite_master WHERE rootpage > 0")
            found = {row[1].lower() for row in file.execute("PRAGMA table_info(questions)")}
            if ("questions",) not in tables.fetchall() or not found >= {"question", "correct"}:
                raise InputError("it has no table of questions: it is no cardbox, or is cut short")
            with suppress(sqlite3.DatabaseError):  # a damaged file is counted as it is salvaged
                [total] = file.execute("SELECT count(*) FROM questions").fetchone()
                if total > MAX_IMPORTED_CARDS:
                    raise MalformedError(_TOO_MANY)
            columns = ", ".join(name if name in found else "NULL" for name in _NUMBER_COLUMNS)
            try:
                rows = file.execute(f"SELECT question, {columns} FROM questions")
                yield from rows.fetchmany(MAX_IMPORTED_CARDS + 1)
            except sqlite3.DatabaseError:
                box.damaged = True
                yield from _salvage_rows(file, columns)
    except (sqlite3.Error, MemoryError, UnicodeError, OverflowError):
        box.damaged = True
    if box.damaged and not box.cards:
        raise MalformedError("this cardbox is damaged or cut short. Try an earlier copy of it")


def _salvage_rows(file: sqlite3.Connection, columns: str) -> Iterator[tuple[object, ...]]:
    """Read a damaged table row by row, skipping the rows on pages that cannot be read."""
    following = f"SELECT rowid, question, {columns} FROM questions WHERE rowid >= ? LIMIT 1"
    at, failures = 0, 0
    while failures < _MAX_UNREADABLE_ROWS:
        try:
            row = file.execute(following, [at]).fetchone()
        except sqlite3.DatabaseError:
            at, failures = at + 1, failures + 1
            continue
        if row is None:
            return
        at = max(at, row[0]) + 1
        yield row[1:]


def _parse_number(name: str, value: object) -> int | None:
    """Parse the value of a numeric column, refusing counts and dates that are out of range."""
    try:
        number = None if value in (None, "") else int(float(str(value)))
    except (ValueError, OverflowError):
        raise MalformedError(f"its {name} is {quoted(value)}, not a number") from None
    if number and name in ("last_correct", "next_scheduled"):
        number = number // 1000 if number > 100 * _MAX_TIMESTAMP else max(number, 0)  # milliseconds
    elif number and abs(number) > 1_000_000:
        number = _MAX_TIMESTAMP
    if number and (number >= _MAX_TIMESTAMP or (number < 0 and name.endswith("correct"))):
        raise MalformedError(f"its {name} is {quoted(value)}, which is out of range")
    return number


def _card_state(figures: Iterable[object]) -> CardState:
    """Build a card's state from a row. A card in no box keeps its history, but is never due."""
    right, missed, streak, last_right, box, due = map(_parse_number, _NUMBER_COLUMNS, figures)
    in_a_box = box is not None and box >= 0
    return CardState(
        due=float(due or 0) if in_a_box else None,
        box=max(box or 0, 0),
        last_right=last_right or None,
        right=right or 0,
        missed=missed or 0,
        streak=streak or 0,
    )
