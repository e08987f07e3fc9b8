"""Turns what a review found, and the puzzles of self-play, into cards."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from tilewright.lexicon.lexicon import Lexicon
from tilewright.names import same_person
from tilewright.postmortem.model import Flag
from tilewright.postmortem.record import moments_of
from tilewright.services.accounts.people import by_id
from tilewright.services.analysis.graded import Graded
from tilewright.services.shapes import View
from tilewright.services.study import cards
from tilewright.services.study.student import Student, settings_of
from tilewright.services.table import Table
from tilewright.study.lessons import GradedMoment, Lesson, lessons_of, words_missed
from tilewright.study.puzzles import Puzzle
from tilewright.study.scheduling import Memory
from tilewright.wording import counted, listed


class Learned(View):
    """How many cards the game gave. Learning from it again makes none of them due a second time."""

    missed_bingos: int
    phonies: int
    puzzles: int
    words: int
    summary: str


def learn(
    db: Connection,
    person: int,
    lessons: Iterable[Lesson],
    lexicon: Lexicon,
    others: Sequence[str],
    game: str | None,
) -> Learned:
    """A card that they have already is due at once, and keeps its history."""
    found, now = {(x.kind, x.question): x for x in lessons}, time.time()
    had, new, changed = cards.find(db, person, list(found)), [], []
    for key, one in found.items():
        why = f"{one.why} against {listed(others)[:200]}, at turn {one.turn}."
        lesson = cards.CardLesson(
            why=why,
            game=game,
            turn=one.turn,
            answers=one.answers,
            choices=list(one.choices[: cards.MOST_CHOICES]),
            **_of_list(lexicon),
        )
        if (card := had.get(key)) is None:
            new.append(cards.Card(*key, Memory(now), lesson))
        elif not card.lesson or (card.lesson.why, card.lesson.game) != (why, game):
            memory = replace(card.memory, due=min(card.memory.due or now, now))
            changed.append(cards.Card(*key, memory, lesson))
    cards.store(db, person, new[: max(cards.room_for(db, person), 0)], changed)
    kinds: list[str] = [kind for kind, _ in found]
    anagrams, phonies, puzzles = map(kinds.count, ("anagrams", "valid-or-phony", "puzzles"))
    bingos = sum(one.is_bingo for one in found.values())
    parts = (
        counted(bingos, "missed bingo"),
        counted(anagrams - bingos, "other word"),
        counted(phonies, "phony", "phonies"),
        counted(puzzles, "puzzle"),
    )
    told = listed([part for part in parts if not part.startswith("0")])
    summary = (
        f"{told}, now among your cards."
        if told
        else "no missed bingo, phony or mistake to learn from."
    )
    return Learned(
        missed_bingos=bingos,
        phonies=phonies,
        puzzles=puzzles,
        words=anagrams - bingos,
        summary=summary,
    )


def learn_from_seat(
    db: Connection, person: int, table: Table, graded: Graded, seat: int, *, words: bool = False
) -> Learned:
    moments = [
        GradedMoment(
            turn.turn,
            turn.seat,
            moment.turn.position,
            [Flag(x.kind, x.seat, x.text, tuple(x.words)) for x in turn.flags],
            turn.grade in ("mistake", "blunder") and not turn.partial_rack,
            (turn.win_loss, turn.equity_loss),
            moment.turn.move,
            [(x.move, x.win, x.equity) for x in (turn.best, *turn.others) if x],
        )
        for turn, moment in zip(graded.turns, moments_of(table.game), strict=True)
    ]
    others = [one.name for at, one in enumerate(table.seats) if at != seat]
    side = table.seats[seat]
    is_own = side.person == person or _same_name(by_id(db, person).name, side.name)
    who = "You" if is_own else side.name
    found = [*(words_missed(moments, seat, who) if words else ()), *lessons_of(moments, seat, who)]
    return learn(db, person, found, table.lexicon, others, table.id)


def _same_name(member: str, recorded: str) -> bool:
    return same_person(member, recorded)


def after_review(db: Connection, table: Table, graded: Graded) -> None:
    """For each person who played it here; or for its keeper, if it has a player of their name."""
    keeper = None if table.keeper is None else by_id(db, table.keeper)
    for at, seat in enumerate(table.seats):
        is_keeper = keeper and _same_name(keeper.name, seat.name)
        person = keeper.id if keeper and is_keeper else seat.person
        if person and seat.kind != "robot" and settings_of(db, person)[0].from_games:
            learn_from_seat(db, person, table, graded, at)


def _of_list(lexicon: Lexicon) -> dict[str, Any]:
    return {"word_list": lexicon.name, "digest": lexicon.digest}


def add_puzzles(student: Student, puzzles: Sequence[Puzzle]) -> cards.Added:
    first, own = time.time() - 1, _of_list(student.words.lexicon)
    new = [
        cards.Card(
            "puzzles", x.cgp, Memory(first + n / 1e6), cards.CardLesson(answers=x.answers, **own)
        )
        for n, x in enumerate(puzzles)
    ]
    return cards.merge(student, new, len(new))
