"""A person's cards: adding them, finding the next that is due, and noting an answer."""

import time
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import islice
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

from pydantic import Field, FiniteFloat
from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from tilewright import progress
from tilewright.errors import InputError
from tilewright.site.core.schemas import Id, Label, View
from tilewright.site.core.tables import people
from tilewright.site.study.student import ROWS_PER_TRANSACTION, Student
from tilewright.site.study.tables import cards
from tilewright.site.study.word_sources import QuestionOrder, WordSource, load_questions, load_words
from tilewright.study.index import WordIndex
from tilewright.study.questions import (
    CardKind,
    QuestionKind,
    can_be_asked,
    normalize_question,
    question_for,
)
from tilewright.study.scheduling import CardState
from tilewright.wording import pluralize

T = TypeVar("T")
WORD_KINDS: tuple[QuestionKind, ...] = get_args(CardKind)
MAX_CARDS = {"member": 1_000_000, "guest": 200_000}
MAX_COUNTED_DUE = 10_000
MAX_PUZZLE_CHOICES = 40
MISSED, KNOWN, NEW = range(3)  # the queues in which cards wait
_MEMORY = [one.name for one in fields(CardState)]
_COUNTS = ("right", "missed", "wrong_guesses")
_AT_KEY = cards.c.kind == bindparam("of"), cards.c.question == bindparam("asking")
_DUE = cards.c.person == bindparam("whose"), ~cards.c.dormant, cards.c.due <= bindparam("now")
_FIRST_DUE = (
    select(cards)
    .where(*_DUE, cards.c.kind == bindparam("of"), cards.c.queue == bindparam("waiting"))
    .order_by(cards.c.due)
    .limit(1)
)
_COUNT_DUE = select(func.count()).select_from(
    select(cards.c.due)
    .where(*_DUE, cards.c.kind.in_(bindparam("kinds")), cards.c.queue.in_([MISSED, KNOWN, NEW]))
    .limit(MAX_COUNTED_DUE)
    .subquery()
)


class CardLesson(View):
    why: Annotated[str, Field(max_length=400)] = ""
    game: Id | None = None
    turn: Annotated[int | None, Field(ge=1, le=100_000)] = None
    answers: Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=20)] = []  # noqa: RUF012
    choices: Annotated[
        list[tuple[Annotated[str, Field(max_length=100)], FiniteFloat | None, FiniteFloat]],
        Field(
            max_length=MAX_PUZZLE_CHOICES,
            description="Move, win chance and equity; the best first.",
        ),
    ] = []  # noqa: RUF012
    word_list: Annotated[Label, Field(description="In which a puzzle has those answers.")] = ""
    digest: Annotated[str, Field(max_length=64)] = ""
    name: Annotated[Label, Field(description="Of a stem, as it was given.")] = ""


class Card(NamedTuple):
    kind: QuestionKind
    question: str
    memory: CardState
    lesson: CardLesson | None = None

    @staticmethod
    def of(row: Row[Any]) -> "Card":
        memory = CardState(**{name: getattr(row, name) for name in _MEMORY})
        return Card(row.kind, row.question, memory, row.lesson and CardLesson(**row.lesson))

    def values(self) -> dict[str, Any]:
        """A lesson does not wait behind the other new cards."""
        is_new = self.memory.last_asked is None and not (self.lesson and self.lesson.why)
        queue = NEW if is_new else KNOWN if self.memory.box else MISSED
        return {
            **vars(self.memory),
            "queue": queue,
            "lesson": self.lesson and self.lesson.model_dump(),
        }


class CardsAdded(View):
    added: int
    changed: Annotated[int, Field(description="Cards that were there, and have been updated.")]
    unchanged: int
    dormant: Annotated[int, Field(description="Of those added, with no answer in your list.")]
    summary: str


def add_cards(
    student: Student,
    kind: CardKind,
    material: WordSource,
    order: QuestionOrder,
    seed: int | None = None,
) -> CardsAdded:
    """They will first be asked in this order."""
    words, first = student.words_in(material.word_list), time.time() - 1
    found = load_questions(student, words, kind, material, order, seed)
    new = (new_card(words._index, kind, x, first + n / 1e6) for n, x in enumerate(found))
    return merge_cards(student, new, len(found))


def new_card(index: WordIndex, kind: QuestionKind, asked: str, due: float | None = None) -> Card:
    """A stem is one card whatever it is called, and keeps its name for showing."""
    if kind != "stems" or (question := normalize_question(index, kind, asked)) == asked:
        return Card(kind, asked, CardState(due))
    return Card(kind, question, CardState(due), CardLesson(name=asked[:100]))


def set_aside(student: Student, kind: QuestionKind, questions: Sequence[str]) -> int:
    """Takes them out of the schedule, with their history kept."""
    count = 0
    for some in _batches(questions):
        own = cards.c.person == student.person, cards.c.kind == kind, cards.c.question.in_(some)
        with student.database.writing() as db:
            scheduled = update(cards).where(*own, cards.c.due.is_not(None))
            count += db.execute(scheduled.values(due=None)).rowcount
    return count


def set_aside_words(student: Student, kind: QuestionKind, material: WordSource) -> int:
    words = student.words_in(material.word_list)
    found = load_words(student, words, material, "alphabetical")
    return set_aside(student, kind, [question_for(words._index, kind, codes) for codes in found])


def restore_cards(student: Student, kind: QuestionKind, questions: Sequence[str]) -> CardsAdded:
    with student.database.reading() as db:
        found = find_cards(db, student.person, [(kind, question) for question in questions])
    return merge_cards(student, (Card(*key, CardState(time.time())) for key in found), len(found))


def merge_cards(student: Student, incoming: Iterable[Card], count: int) -> CardsAdded:
    """Merging the same cards again changes nothing, so work that was cut short can be repeated."""
    index, tally = student.words._index, Counter[str]()
    with student.database.reading() as db:
        room = remaining_capacity(db, student.person)
    with progress.task("Storing cards", count) as advance:
        for some in _batches(incoming):
            dormant = {x[:2] for x in some if not can_be_asked(index, x.kind, x.question)}
            with student.database.writing() as db:
                had = find_cards(db, student.person, [card[:2] for card in some])
                merged = dict(had)
                for card in some:
                    merged[card[:2]] = _merge_card(merged.get(card[:2]), card)
                new = [card for key, card in merged.items() if key not in had]
                changed = [card for key, card in merged.items() if had.get(key, card) != card]
                if tally["added"] + len(new) > room:
                    raise InputError(_full(tally["added"]))
                save_cards(db, student.person, new, changed, dormant)
            tally["added"] += len(new)
            tally["changed"] += len(changed)
            tally["unchanged"] += len(some) - len(new) - len(changed)
            tally["dormant"] += sum(card[:2] in dormant for card in new)
            advance(len(some))
    told = {
        "changed": "Brought up to date",
        "unchanged": "There already",
        "dormant": f"Dormant, with no answer in the {index.lexicon.name} word list",
    }
    summary = [f"Added {pluralize(tally['added'], 'card')}."]
    summary += (f"{text}: {tally[name]:,}." for name, text in told.items() if tally[name])
    return CardsAdded(**{name: tally[name] for name in ("added", *told)}, summary=" ".join(summary))


def remaining_capacity(db: Connection, person: int) -> int:
    kind = db.execute(select(people.c.kind).where(people.c.id == person)).scalar_one()
    held = db.execute(select(func.count()).where(cards.c.person == person)).scalar_one()
    return MAX_CARDS.get(kind, 0) - held


def find_cards(
    db: Connection, person: int, keys: Sequence[tuple[QuestionKind, str]]
) -> dict[tuple[QuestionKind, str], Card]:
    found: dict[tuple[QuestionKind, str], Card] = {}
    for kind in {kind for kind, _ in keys}:
        wanted = cards.c.question.in_([question for of, question in keys if of == kind])
        rows = db.execute(
            select(cards).where(cards.c.person == person, cards.c.kind == kind, wanted)
        )
        found |= {(kind, row.question): Card.of(row) for row in rows}
    return found


def save_cards(
    db: Connection,
    person: int,
    new: Sequence[Card],
    changed: Sequence[Card],
    dormant: Container[tuple[QuestionKind, str]] = (),
) -> None:
    if new:
        rows = [
            x.values()
            | {
                "person": person,
                "kind": x.kind,
                "question": x.question,
                "dormant": x[:2] in dormant,
            }
            for x in new
        ]
        db.execute(insert(cards), rows)
    if changed:
        rows = [card.values() | {"of": card.kind, "asking": card.question} for card in changed]
        db.execute(update(cards).where(cards.c.person == person, *_AT_KEY), rows)


def next_due_card(
    db: Connection,
    student: Student,
    kinds: Sequence[QuestionKind],
    now: float,
    *,
    missed_first: bool,
) -> Card | None:
    """Each kind and queue is looked up by itself, which takes one step in the index however many
    cards there are."""

    def firsts(queues: Sequence[int]) -> list[Row[Any]]:
        wanted = {"whose": student.person, "now": now}
        asked = ({"of": kind, "waiting": queue, **wanted} for kind in kinds for queue in queues)
        return [row for one in asked if (row := db.execute(_FIRST_DUE, one).first())]

    for queues in ([MISSED], [KNOWN], [NEW]) if missed_first else ([MISSED, KNOWN], [NEW]):
        while rows := firsts(queues):
            card = Card.of(min(rows, key=lambda row: row.due))
            if can_be_asked(student.words._index, card.kind, card.question):
                return card
            own = update(cards).where(cards.c.person == student.person, *_AT_KEY)
            db.execute(own.values(dormant=True), {"of": card.kind, "asking": card.question})
    return None


def count_due(db: Connection, person: int, kinds: Sequence[QuestionKind], now: float) -> int:
    """No further than `MAX_COUNTED_DUE`, since it is done for every question."""
    return db.execute(_COUNT_DUE, {"whose": person, "kinds": kinds, "now": now}).scalar_one()


def next_due_time(db: Connection, person: int, kinds: Sequence[QuestionKind]) -> float | None:
    own = cards.c.person == person, ~cards.c.dormant, cards.c.kind.in_(kinds)
    first: float | None = db.scalar(select(func.min(cards.c.due)).where(*own))
    return first


def _merge_card(old: Card | None, new: Card) -> Card:
    """The one that was asked later has its schedule. One that was set aside is taken up again."""
    if old is None:
        return new
    one, other = old.memory, new.memory
    same_history = (one.right, one.missed) == (other.right, other.missed) and one.last_asked
    is_later = (other.last_asked or 0) > (one.last_asked or 0) and not same_history
    kept, due = (other, one.due) if is_later else (one, other.due)
    counts = {name: max(getattr(one, name), getattr(other, name)) for name in _COUNTS}
    memory = replace(kept, due=due if kept.due is None else kept.due, **counts)
    return old._replace(memory=memory, lesson=old.lesson or new.lesson)


def _full(added: int) -> str:
    limits = f"{MAX_CARDS['member']:,} cards, and a guest {MAX_CARDS['guest']:,}"
    return f"a member may have {limits}. Only the first {added:,} were added"


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, ROWS_PER_TRANSACTION)), [])
