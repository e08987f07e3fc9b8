"""Stores a player's flashcards: adds, merges and sets them aside, and finds the next due."""

import time
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, update

from tilewright import progress
from tilewright.errors import InputError
from tilewright.site.core.tables import people
from tilewright.site.study.schemas import CardLesson, CardsAdded, QuestionOrder, WordSource
from tilewright.site.study.student import Student, batches
from tilewright.site.study.tables import cards
from tilewright.site.study.word_sources import load_questions, load_words
from tilewright.study.card_state import COUNT_FIELDS, CardState
from tilewright.study.index import WordIndex
from tilewright.study.questions import QuestionKind, can_be_asked, normalize_question, question_for
from tilewright.wording import pluralize

CardKey = tuple[QuestionKind, str]
MAX_CARDS = {"member": 1_000_000, "guest": 200_000}
MAX_COUNTED_DUE = 10_000
MISSED, KNOWN, NEW = range(3)  # the queues of due cards: box 0, higher boxes, and never asked
_STATE_FIELDS = [field.name for field in fields(CardState)]
_LIMITS = "a member may have {member:,} cards, and a guest {guest:,}"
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


class Card(NamedTuple):
    """A flashcard: a question that is asked again on a schedule."""

    kind: QuestionKind
    question: str
    state: CardState
    lesson: CardLesson | None = None

    @staticmethod
    def from_row(row: Row[Any]) -> "Card":
        state = CardState(**{name: getattr(row, name) for name in _STATE_FIELDS})
        return Card(row.kind, row.question, state, row.lesson and CardLesson(**row.lesson))

    @property
    def key(self) -> CardKey:
        return self.kind, self.question

    def to_row(self, **more: object) -> dict[str, Any]:
        """Return the card's database values. A card made from a game is never queued as new."""
        is_new = self.state.last_asked is None and not (self.lesson and self.lesson.why)
        queue = NEW if is_new else KNOWN if self.state.box else MISSED
        lesson = self.lesson and self.lesson.model_dump()
        return {**vars(self.state), "queue": queue, "lesson": lesson, **more}


def add_cards(
    student: Student, kind: QuestionKind, source: WordSource, order: QuestionOrder, seed: int | None
) -> CardsAdded:
    """Make a card for each word of the source. They are due at once, in the given order."""
    words, first = student.words_in(source.word_list), time.time() - 1
    found = load_questions(words, kind, source, order, seed)
    new = (new_card(words._index, kind, x, first + n / 1e6) for n, x in enumerate(found))
    return merge_cards(student, new, len(found))


def new_card(index: WordIndex, kind: QuestionKind, text: str, due: float | None = None) -> Card:
    """Make a card with no history. A stem's card is keyed by alphagram, but keeps its spelling."""
    if kind != "stems" or (question := normalize_question(index, kind, text)) == text:
        return Card(kind, text, CardState(due))
    return Card(kind, question, CardState(due), CardLesson(name=text[:100]))


def set_aside(student: Student, kind: QuestionKind, questions: Sequence[str]) -> int:
    """Take cards out of the schedule, keeping their history, and return how many there were."""
    count = 0
    for batch in batches(questions):
        own = cards.c.person == student.person, cards.c.kind == kind, cards.c.question.in_(batch)
        with student.database.writing() as db:
            scheduled = update(cards).where(*own, cards.c.due.is_not(None))
            count += db.execute(scheduled.values(due=None)).rowcount
    return count


def set_aside_words(student: Student, kind: QuestionKind, source: WordSource) -> int:
    """Stop scheduling the cards for a search, saved list or top stems, and return their number."""
    words = student.words_in(source.word_list)
    found = load_words(words, source, "alphabetical")
    return set_aside(student, kind, [question_for(words._index, kind, codes) for codes in found])


def restore_cards(student: Student, kind: QuestionKind, questions: Sequence[str]) -> CardsAdded:
    """Put cards that were set aside back in the schedule, due at once."""
    with student.database.reading() as db:
        found = find_cards(db, student.person, [(kind, question) for question in questions])
    return merge_cards(student, (Card(*key, CardState(time.time())) for key in found), len(found))


def merge_cards(student: Student, incoming: Iterable[Card], count: int) -> CardsAdded:
    """Store cards, merging each with any that the player has. `count` is for the progress bar.

    Storing the same cards twice changes nothing, so an interrupted import can be repeated.
    """
    index, tally = student.words._index, Counter[str]()
    with student.database.reading() as db:
        room = remaining_capacity(db, student.person)
    with progress.task("Storing cards", count) as advance:
        for batch in batches(incoming):
            dormant = {x.key for x in batch if not can_be_asked(index, x.kind, x.question)}
            with student.database.writing() as db:
                existing = find_cards(db, student.person, [card.key for card in batch])
                merged = dict(existing)
                for card in batch:
                    merged[card.key] = _merge_card(merged.get(card.key), card)
                new = [card for key, card in merged.items() if key not in existing]
                changed = [card for key, card in merged.items() if existing.get(key, card) != card]
                if tally["added"] + len(new) > room:
                    limits = _LIMITS.format(**MAX_CARDS)
                    raise InputError(f"{limits}. Only the first {tally['added']:,} were added")
                insert_cards(db, student.person, new, dormant)
                update_cards(db, student.person, changed)
            tally["added"] += len(new)
            tally["changed"] += len(changed)
            tally["unchanged"] += len(batch) - len(new) - len(changed)
            tally["dormant"] += sum(card.key in dormant for card in new)
            advance(len(batch))
    labels = {
        "changed": "Brought up to date",
        "unchanged": "There already",
        "dormant": f"Dormant, with no answer in the {index.lexicon.name} word list",
    }
    summary = [f"Added {pluralize(tally['added'], 'card')}."]
    summary += (f"{text}: {tally[name]:,}." for name, text in labels.items() if tally[name])
    return CardsAdded(**tally, summary=" ".join(summary))


def remaining_capacity(db: Connection, person: int) -> int:
    """Return how many more cards the person may have."""
    kind = db.execute(select(people.c.kind).where(people.c.id == person)).scalar_one()
    count = db.execute(select(func.count()).where(cards.c.person == person)).scalar_one()
    return MAX_CARDS.get(kind, 0) - count


def find_cards(db: Connection, person: int, keys: Sequence[CardKey]) -> dict[CardKey, Card]:
    """Load those of the given cards that the person has."""
    found: dict[CardKey, Card] = {}
    for kind in {kind for kind, _ in keys}:
        wanted = cards.c.question.in_([question for of, question in keys if of == kind])
        rows = db.execute(select(cards).filter_by(person=person, kind=kind).where(wanted))
        found |= {(kind, row.question): Card.from_row(row) for row in rows}
    return found


def insert_cards(
    db: Connection, person: int, new: Sequence[Card], dormant: Container[CardKey] = ()
) -> None:
    if rows := [x.to_row(kind=x.kind, question=x.question, dormant=x.key in dormant) for x in new]:
        db.execute(insert(cards).values(person=person), rows)


def update_cards(db: Connection, person: int, changed: Sequence[Card]) -> None:
    if rows := [card.to_row(of=card.kind, asking=card.question) for card in changed]:
        db.execute(update(cards).where(cards.c.person == person, *_AT_KEY), rows)


def delete_card(db: Connection, person: int, key: CardKey) -> None:
    db.execute(delete(cards).filter_by(person=person, kind=key[0], question=key[1]))


def next_due_card(
    db: Connection, student: Student, kinds: Sequence[QuestionKind], *, missed_first: bool
) -> Card | None:
    """Return the next due card. Cards with no answer in the word list are skipped and made dormant.

    Each kind and queue is looked up separately, which is one index probe however many cards there
    are.
    """
    due = {"whose": student.person, "now": time.time()}

    def firsts(queues: Sequence[int]) -> list[Row[Any]]:
        probes = ({"of": kind, "waiting": queue, **due} for kind in kinds for queue in queues)
        return [row for probe in probes if (row := db.execute(_FIRST_DUE, probe).first())]

    for queues in ([MISSED], [KNOWN], [NEW]) if missed_first else ([MISSED, KNOWN], [NEW]):
        while rows := firsts(queues):
            card = Card.from_row(min(rows, key=lambda row: row.due))
            if can_be_asked(student.words._index, *card.key):
                return card
            own = update(cards).where(cards.c.person == student.person, *_AT_KEY)
            db.execute(own.values(dormant=True), {"of": card.kind, "asking": card.question})
    return None


def count_due(db: Connection, person: int, kinds: Sequence[QuestionKind]) -> int:
    """Count due cards, stopping at `MAX_COUNTED_DUE` because this runs for every question."""
    values = {"whose": person, "kinds": kinds, "now": time.time()}
    return db.execute(_COUNT_DUE, values).scalar_one()


def next_due_time(db: Connection, person: int, kinds: Sequence[QuestionKind]) -> float | None:
    own = cards.c.person == person, ~cards.c.dormant, cards.c.kind.in_(kinds)
    first: float | None = db.scalar(select(func.min(cards.c.due)).where(*own))
    return first


def _merge_card(old: Card | None, new: Card) -> Card:
    """Combine two copies of a card, keeping the higher counts and the last-asked copy's schedule.

    If that copy was set aside and so has no due date, the other's due date is used.
    """
    if old is None:
        return new
    ours, theirs = old.state, new.state
    same_history = (ours.right, ours.missed) == (theirs.right, theirs.missed) and ours.last_asked
    is_later = (theirs.last_asked or 0) > (ours.last_asked or 0) and not same_history
    kept, due = (theirs, ours.due) if is_later else (ours, theirs.due)
    counts = {name: max(getattr(ours, name), getattr(theirs, name)) for name in COUNT_FIELDS}
    state = replace(kept, due=due if kept.due is None else kept.due, **counts)
    return old._replace(state=state, lesson=old.lesson or new.lesson)
