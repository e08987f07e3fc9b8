"""Reports on a player's studies: counts of due cards, daily answers, and lists of cards."""

import datetime
import time
from collections import Counter, defaultdict

from sqlalchemy import func, select

from tilewright.reports.page import BarChart, HookedWord, Page, Section, WordBlock
from tilewright.site.core.schemas import to_datetime
from tilewright.site.study.cards import NEW
from tilewright.site.study.quiz_view import list_mistakes
from tilewright.site.study.schemas import (
    CardOrder,
    CardPage,
    CardView,
    DeckSummary,
    StudyDay,
    StudyProgress,
)
from tilewright.site.study.student import Student
from tilewright.site.study.tables import answers, cards
from tilewright.study.questions import KIND_TITLES, QuestionKind, normalize_question
from tilewright.study.scheduling import BOX_DAYS, DAY

DAYS = 30
_VERDICTS = ("right", "shaky", "missed")
_MAX_LISTED_WORDS = 60


def load_progress(student: Student, offset: int | None = None) -> StudyProgress:
    """Count a player's cards and recent answers.

    Days start at midnight `offset` minutes ahead of UTC, or by default in the local time zone.
    """
    now, name = time.time(), student.words.lexicon.name
    ahead = time.localtime().tm_gmtoff if offset is None else 60 * offset
    midnight = (now + ahead) // DAY * DAY - ahead
    columns = cards.c["kind", "dormant", "queue", "due", "box"]
    own_cards = select(*columns).filter_by(person=student.person)
    recent = select(answers.c.made, answers.c.verdict).where(
        answers.c.person == student.person, answers.c.made >= midnight - (DAYS - 1) * DAY
    )
    faults = select(answers).where(answers.c.person == student.person, answers.c.verdict != "right")
    decks, coming, boxes = defaultdict[str, Counter[str]](Counter), Counter[int](), Counter[int]()
    with student.database.reading() as db:
        for kind, dormant, queue, due, box in db.execute(own_cards):
            decks[kind]["set_aside" if due is None else "dormant" if dormant else "cards"] += 1
            if due is not None and not dormant:
                decks[kind]["due"] += due <= now
                decks[kind]["new"] += queue == NEW
                coming[max(int((due - midnight) // DAY), 0)] += 1
                boxes[min(box, len(BOX_DAYS) - 1)] += 1
        days = Counter((int((made - midnight) // DAY), x) for made, x in db.execute(recent))
        latest = db.execute(faults.order_by(answers.c.made.desc()).limit(_MAX_LISTED_WORDS)).all()
    latest = [answer for answer in latest if answer.kind != "puzzles"]
    missed, wrong = list_mistakes(latest, _MAX_LISTED_WORDS)
    today, kinds = to_datetime(midnight + ahead).date(), [x for x in KIND_TITLES if x in decks]
    return StudyProgress(
        word_list=name,
        decks=[DeckSummary(kind=kind, title=KIND_TITLES[kind], **decks[kind]) for kind in kinds],
        days=[
            StudyDay(date=today + datetime.timedelta(n), **{x: days[n, x] for x in _VERDICTS})
            for n in range(1 - DAYS, 1)
        ],
        coming=[coming[n] for n in range(DAYS)],
        boxes=[boxes[n] for n in range(len(BOX_DAYS))],
        missed_words=missed,
        wrong_guesses=wrong,
    )


def progress_page(progress: StudyProgress) -> Page:
    """Lay out a player's progress as charts and lists of words."""

    def named(date: datetime.date) -> str:
        return f"{date.day} {date:%b}"

    today, days = progress.days[-1].date, progress.days
    answered = [(x, [getattr(day, x) for day in days]) for x in _VERDICTS]
    ahead = [named(today + datetime.timedelta(n)) for n in range(DAYS)]
    boxes = [*map(str, range(len(BOX_DAYS) - 1)), f"{len(BOX_DAYS) - 1}+"]
    charts = [
        BarChart("Answers each day", [named(day.date) for day in days], answered),
        BarChart("Cards coming due", ["Today", *ahead[1:]], [("due", progress.coming)]),
        BarChart("Cards in each box", boxes, [("cards", progress.boxes)]),
    ]
    sections: list[Section] = [x for x in charts if any(any(values) for _, values in x.series)]
    lists = {"Missed lately": progress.missed_words, "Wrong guesses lately": progress.wrong_guesses}
    sections += [
        WordBlock(title, [HookedWord(x, link=f"word/{x}" if x.isalpha() else "") for x in words])
        for title, words in lists.items()
        if words
    ]
    return Page("", sections)


def list_cards(
    student: Student,
    kind: QuestionKind | None,
    letters: str,
    order: CardOrder,
    offset: int,
    count: int,
) -> CardPage:
    """List a page of cards. `letters` finds the cards for one word, or for its alphagram."""
    wanted, index = [cards.c.person == student.person], student.words._index
    if kind:
        wanted.append(cards.c.kind == kind)
    if letters.strip():
        as_typed = normalize_question(index, "hooks", letters)
        alphagram = normalize_question(index, "anagrams", letters)
        wanted.append(cards.c.question.in_([as_typed, alphagram]))
    if order == "games":
        wanted.append(cards.c.lesson["why"].as_string() != "")
    by_due = cards.c.due.is_(None), cards.c.dormant, cards.c.due
    hardest = (cards.c.missed + cards.c.wrong_guesses).desc(), cards.c.right
    chosen = select(cards).where(*wanted).order_by(*(hardest if order == "hardest" else by_due))
    with student.database.reading() as db:
        rows = db.execute(chosen.offset(offset).limit(count)).all()
        total = db.execute(select(func.count()).where(*wanted)).scalar_one()
    dated = (x._asdict() | {"due": None if x.due is None else to_datetime(x.due)} for x in rows)
    return CardPage(cards=list(map(CardView.model_validate, dated)), total=total)
