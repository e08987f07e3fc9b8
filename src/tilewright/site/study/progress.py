"""How a person's studies are going."""

import datetime
import time
from collections import Counter
from typing import Annotated, Literal

from pydantic import Field
from sqlalchemy import func, select

from tilewright.reports.page import BarChart, HookedWord, Page, Section, WordBlock
from tilewright.site.core.schemas import View, to_datetime
from tilewright.site.study.cards import NEW, CardLesson
from tilewright.site.study.quiz_view import list_missed_words, list_wrong_guesses
from tilewright.site.study.student import Student
from tilewright.site.study.tables import answers, cards
from tilewright.study.questions import QUESTION_KINDS, QuestionKind, normalize_question
from tilewright.study.scheduling import BOX_DAYS, DAY

DAYS = 30
CardOrder = Literal["due", "hardest", "games"]
_MAX_LISTED_WORDS = 60


class DeckSummary(View):
    kind: QuestionKind
    title: str
    cards: Annotated[int, Field(description="In the schedule.")]
    due: int
    new: Annotated[int, Field(description="Of those due, never yet asked.")]
    dormant: Annotated[int, Field(description="With no answer in the present word list.")]
    set_aside: int


class StudyDay(View):
    date: datetime.date
    right: int
    shaky: int
    missed: int


class StudyProgress(View):
    word_list: str
    decks: list[DeckSummary]
    days: Annotated[list[StudyDay], Field(description="The last 30, today last.")]
    coming: Annotated[list[int], Field(description="Cards due on each of 30 days, today first.")]
    boxes: list[int]
    missed_words: Annotated[list[str], Field(description="The latest.")]
    wrong_guesses: list[str]


class CardView(View):
    kind: QuestionKind
    question: str
    due: datetime.datetime | None
    dormant: bool
    box: int
    right: int
    missed: int
    wrong_guesses: int
    streak: int
    lesson: CardLesson | None


class CardPage(View):
    cards: list[CardView]
    total: int


def load_progress(student: Student, offset: int | None = None) -> StudyProgress:
    """`offset` is the minutes by which their clock is ahead of UTC; with none, this machine's."""
    now, name = time.time(), student.words.lexicon.name
    ahead = time.localtime().tm_gmtoff if offset is None else 60 * offset
    midnight = (now + ahead) // DAY * DAY - ahead
    own = cards.c.person == student.person
    held = select(cards.c.kind, cards.c.dormant, cards.c.queue, cards.c.due, cards.c.box).where(own)
    given = select(answers.c.made, answers.c.verdict).where(
        answers.c.person == student.person, answers.c.made >= midnight - (DAYS - 1) * DAY
    )
    faults = select(answers).where(answers.c.person == student.person, answers.c.verdict != "right")
    counts, coming, boxes = Counter[tuple[str, str]](), Counter[int](), Counter[int]()
    with student.database.reading() as db:
        for kind, dormant, queue, due, box in db.execute(held):
            counts[kind, "set_aside" if due is None else "dormant" if dormant else "cards"] += 1
            if due is not None and not dormant:
                counts[kind, "due"] += due <= now
                counts[kind, "new"] += queue == NEW
                coming[max(int((due - midnight) // DAY), 0)] += 1
                boxes[min(box, len(BOX_DAYS) - 1)] += 1
        days = Counter(
            (int((made - midnight) // DAY), verdict) for made, verdict in db.execute(given)
        )
        latest = db.execute(faults.order_by(answers.c.made.desc()).limit(_MAX_LISTED_WORDS)).all()
    latest = [one for one in latest if one.kind != "puzzles"]
    today, figures = to_datetime(midnight + ahead).date(), list(DeckSummary.model_fields)[2:]
    return StudyProgress(
        word_list=name,
        decks=[
            DeckSummary(
                kind=kind, title=title, **{figure: counts[kind, figure] for figure in figures}
            )
            for kind, (title, _) in QUESTION_KINDS.items()
            if any(counts[kind, figure] for figure in figures)
        ],
        days=[
            StudyDay(
                date=today + datetime.timedelta(n),
                **{verdict: days[n, verdict] for verdict in ("right", "shaky", "missed")},
            )
            for n in range(1 - DAYS, 1)
        ],
        coming=[coming[n] for n in range(DAYS)],
        boxes=[boxes[n] for n in range(len(BOX_DAYS))],
        missed_words=list(dict.fromkeys(x for one in latest for x in list_missed_words(one)))[
            :_MAX_LISTED_WORDS
        ],
        wrong_guesses=list(dict.fromkeys(x for one in latest for x in list_wrong_guesses(one)))[
            :_MAX_LISTED_WORDS
        ],
    )


def progress_page(progress: StudyProgress) -> Page:
    def named(date: datetime.date) -> str:
        return f"{date.day} {date:%b}"

    today, days = progress.days[-1].date, progress.days
    answered = [(x, [getattr(day, x) for day in days]) for x in ("right", "shaky", "missed")]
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
        WordBlock(title, [HookedWord(x, link=f"word/{x}" * x.isalpha()) for x in words])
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
    """`letters` finds a card by its question or by one of its anagrams."""
    wanted, index = [cards.c.person == student.person], student.words._index
    if kind:
        wanted.append(cards.c.kind == kind)
    if letters.strip():
        forms = [
            normalize_question(index, "hooks", letters),
            normalize_question(index, "anagrams", letters),
        ]
        wanted.append(cards.c.question.in_(forms))
    if order == "games":
        wanted.append(cards.c.lesson["why"].as_string() != "")
    by_due = cards.c.due.is_(None), cards.c.dormant, cards.c.due
    hardest = (cards.c.missed + cards.c.wrong_guesses).desc(), cards.c.right
    chosen = select(cards).where(*wanted).order_by(*(hardest if order == "hardest" else by_due))
    with student.database.reading() as db:
        rows = db.execute(chosen.offset(offset).limit(count)).all()
        total = db.execute(select(func.count()).where(*wanted)).scalar_one()
    return CardPage(
        cards=[
            CardView.model_validate(
                x._asdict() | {"due": None if x.due is None else to_datetime(x.due)}
            )
            for x in rows
        ],
        total=total,
    )
