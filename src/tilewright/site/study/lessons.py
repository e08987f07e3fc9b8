"""Turns what a review found, and the puzzles of self-play, into cards."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, delete, select

from tilewright.lexicon.lexicon import Lexicon
from tilewright.names import NameIndex
from tilewright.reviews.models import GRADES, TurnFlag
from tilewright.reviews.recorded_turns import read_turns
from tilewright.site.analysis.review_inputs import lexicon_for_game
from tilewright.site.analysis.review_schemas import GradedGameView
from tilewright.site.core.people import get_person
from tilewright.site.core.schemas import View
from tilewright.site.play.live_game import LiveGame
from tilewright.site.study import cards, tables
from tilewright.site.study.student import Student, load_settings
from tilewright.study.lessons import (
    Lesson,
    LessonTurn,
    find_lessons,
    missed_word_lessons,
    puzzle_lesson,
)
from tilewright.study.puzzles import Puzzle
from tilewright.study.scheduling import CardState
from tilewright.wording import join_names, pluralize

_FAULTS = [name for name, _, _ in GRADES]


class LessonSummary(View):
    """How many cards the game gave. Learning from it again makes none of them due a second time."""

    missed_bingos: int
    phonies: int
    puzzles: int
    words: int
    summary: str


WITHOUT_WORD_LIST = LessonSummary(
    missed_bingos=0,
    phonies=0,
    puzzles=0,
    words=0,
    summary="no cards, since the game's own word list is not known or not installed.",
)


def add_lessons(
    db: Connection,
    person: int,
    lessons: Iterable[Lesson],
    lexicon: Lexicon,
    others: Sequence[str],
    game: str | None,
) -> LessonSummary:
    """A card that they have already is due at once, and keeps its history."""
    found, now = {(x.kind, x.question): x for x in lessons}, time.time()
    had, new, changed = cards.find_cards(db, person, list(found)), [], []
    for key, one in found.items():
        why = f"{one.why} against {join_names(others)[:200]}, at turn {one.turn}."
        lesson = cards.CardLesson(
            why=why,
            game=game,
            turn=one.turn,
            answers=one.answers,
            choices=list(one.choices[: cards.MAX_PUZZLE_CHOICES]),
            **_word_list_fields(lexicon),
        )
        if (card := had.get(key)) is None:
            new.append(cards.Card(*key, CardState(now), lesson))
        elif not card.lesson or (card.lesson.why, card.lesson.game) != (why, game):
            memory = replace(card.memory, due=min(card.memory.due or now, now))
            changed.append(cards.Card(*key, memory, lesson))
        elif card.lesson != lesson:
            changed.append(card._replace(lesson=lesson))
    cards.save_cards(db, person, new[: max(cards.remaining_capacity(db, person), 0)], changed)
    kinds: list[str] = [kind for kind, _ in found]
    anagrams, phonies, puzzles = map(kinds.count, ("anagrams", "valid-or-phony", "puzzles"))
    bingos = sum(one.is_bingo for one in found.values())
    parts = (
        pluralize(bingos, "missed bingo"),
        pluralize(anagrams - bingos, "other word"),
        pluralize(phonies, "phony", "phonies"),
        pluralize(puzzles, "puzzle"),
    )
    told = join_names([part for part in parts if not part.startswith("0")])
    summary = (
        f"{told}, now among your cards."
        if told
        else "no missed bingo, phony or mistake to learn from."
    )
    return LessonSummary(
        missed_bingos=bingos,
        phonies=phonies,
        puzzles=puzzles,
        words=anagrams - bingos,
        summary=summary,
    )


def add_lessons_for_seat(
    db: Connection,
    person: int,
    table: LiveGame,
    graded: GradedGameView,
    seat: int,
    *,
    words: bool = False,
) -> LessonSummary:
    if graded.doubt:
        return WITHOUT_WORD_LIST
    moments = _lesson_turns(table, graded)
    others = [one.name for at, one in enumerate(table.seats) if at != seat]
    side = table.seats[seat]
    is_own = side.person == person or _seat_named(table, get_person(db, person).name) == seat
    who = "You" if is_own else side.name
    found = [
        *(missed_word_lessons(moments, seat, who) if words else ()),
        *find_lessons(moments, seat, who),
    ]
    return add_lessons(db, person, found, lexicon_for_game(table.state.started), others, table.id)


def update_cards_after_review(db: Connection, table: LiveGame, graded: GradedGameView) -> None:
    """Correct the cards from any earlier review. Then add cards for each person who played the
    game here, or for its keeper if one of its players has their name."""
    _correct_cards(db, table, graded)
    keepers_seat = table.keeper and _seat_named(table, get_person(db, table.keeper).name)
    for at, seat in enumerate(table.seats):
        person = table.keeper if at == keepers_seat else seat.person
        if person and seat.kind != "robot" and load_settings(db, person)[0].from_games:
            add_lessons_for_seat(db, person, table, graded, at)


def _correct_cards(db: Connection, table: LiveGame, graded: GradedGameView) -> None:
    """A puzzle gets the new answers. A lesson that the new review does not bear out is withdrawn:
    a word stays as an ordinary card, and a puzzle goes, or is set aside if it has a history."""
    stored = tables.cards
    from_game = stored.c.lesson.is_not(None), stored.c.lesson["game"].as_string() == table.id
    if not (rows := db.execute(select(stored).where(*from_game)).all()):
        return
    moments, of_list = (
        _lesson_turns(table, graded),
        _word_list_fields(lexicon_for_game(table.state.started)),
    )
    puzzles = {x.question: x for x in map(puzzle_lesson, moments) if x}
    faults = {turn.turn for turn in graded.turns if turn.grade in _FAULTS}
    words = {
        (one.kind, one.question)
        for seat in range(len(table.seats))
        for one in (*find_lessons(moments, seat), *missed_word_lessons(moments, seat, ""))
    }
    for row in rows:
        card, lesson = cards.Card.of(row), cards.CardLesson(**row.lesson)
        if card.kind != "puzzles":
            has_same_list = lesson.digest == of_list["digest"] and not graded.doubt
            stands = has_same_list or card[:2] in words
            card = card._replace(lesson=lesson.model_copy(update=of_list) if stands else None)
        elif (puzzle := puzzles.get(card.question)) and puzzle.turn in faults:
            answers = {"answers": puzzle.answers, "choices": list(puzzle.choices)}
            card = card._replace(lesson=lesson.model_copy(update=of_list | answers))
        elif card.memory.last_asked is not None:
            lesson = lesson.model_copy(update={"why": "", "game": None, "turn": None})
            card = card._replace(memory=replace(card.memory, due=None), lesson=lesson)
        else:
            same = stored.c.kind == card.kind, stored.c.question == card.question
            db.execute(delete(stored).where(stored.c.person == row.person, *same))
            continue
        cards.save_cards(db, row.person, [], [card])


def _lesson_turns(table: LiveGame, graded: GradedGameView) -> list[LessonTurn]:
    return [
        LessonTurn(
            turn.turn,
            turn.seat,
            moment.turn.position,
            [TurnFlag(x.kind, x.seat, x.text, tuple(x.words)) for x in turn.flags],
            turn.grade in ("mistake", "blunder") and not turn.partial_rack,
            (turn.win_loss, turn.equity_loss),
            moment.turn.move,
            [(x.move, x.win, x.equity) for x in (turn.best, *turn.others) if x],
        )
        for turn, moment in zip(graded.turns, read_turns(table.game), strict=True)
    ]


def _seat_named(table: LiveGame, name: str) -> int | None:
    """Return the seat of the one player who has this name."""
    seats = NameIndex(enumerate(seat.name for seat in table.seats)).match(name)
    return seats[0] if len(seats) == 1 else None


def _word_list_fields(lexicon: Lexicon) -> dict[str, Any]:
    return {"word_list": lexicon.name, "digest": lexicon.digest}


def add_puzzles(student: Student, puzzles: Sequence[Puzzle]) -> cards.CardsAdded:
    first, own = time.time() - 1, _word_list_fields(student.words.lexicon)
    new = [
        cards.Card(
            "puzzles", x.cgp, CardState(first + n / 1e6), cards.CardLesson(answers=x.answers, **own)
        )
        for n, x in enumerate(puzzles)
    ]
    return cards.merge_cards(student, new, len(new))
