"""Makes study cards from the mistakes in a reviewed game, and from puzzles found by self-play."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, select

from tilewright.lexicon.lexicon import Lexicon
from tilewright.names import NameIndex
from tilewright.reviews.models import GRADES, TurnFlag
from tilewright.reviews.recorded_turns import read_turns
from tilewright.site.analysis.review_inputs import lexicon_for_game
from tilewright.site.analysis.review_schemas import GradedGameView
from tilewright.site.core.people import get_person
from tilewright.site.play.live_game import LiveGame
from tilewright.site.study import cards, tables
from tilewright.site.study.schemas import MAX_PUZZLE_CHOICES, CardLesson, CardsAdded, LessonSummary
from tilewright.site.study.student import Student, load_settings
from tilewright.study.card_state import CardState
from tilewright.study.lessons import (
    Lesson,
    LessonTurn,
    find_lessons,
    missed_word_lessons,
    puzzle_lesson,
)
from tilewright.study.puzzles import Puzzle
from tilewright.wording import join_names, pluralize

_FAULT_GRADES = [name for name, _, _ in GRADES]
# For each count of a LessonSummary: the kind of lesson, and its singular and irregular plural.
_SUMMARY_FIELDS = {
    "missed_bingos": ("bingos", "missed bingo"),
    "words": ("anagrams", "other word"),
    "phonies": ("valid-or-phony", "phony", "phonies"),
    "puzzles": ("puzzles", "puzzle"),
}
WITHOUT_WORD_LIST = LessonSummary(
    summary="no cards, since the game's own word list is not known or not installed."
)


def add_lessons(
    db: Connection,
    person: int,
    lessons: Iterable[Lesson],
    lexicon: Lexicon,
    opponents: Sequence[str],
    game: str | None,
) -> LessonSummary:
    """Make a card, due at once, for each study question taken from a reviewed game.

    An existing card keeps its history, and becomes due unless it came from this same turn.
    """
    found, now = {(x.kind, x.question): x for x in lessons}, time.time()
    existing, new, changed = cards.find_cards(db, person, list(found)), [], []
    for key, x in found.items():
        why = f"{x.why} against {join_names(opponents)[:200]}, at turn {x.turn}."
        puzzle: dict[str, Any] = {"answers": x.answers, "choices": x.choices[:MAX_PUZZLE_CHOICES]}
        lesson = CardLesson(why=why, game=game, turn=x.turn, **puzzle, **_word_list_fields(lexicon))
        if (card := existing.get(key)) is None:
            new.append(cards.Card(*key, CardState(now), lesson))
        elif not card.lesson or (card.lesson.why, card.lesson.game) != (why, game):
            state = replace(card.state, due=min(card.state.due or now, now))
            changed.append(cards.Card(*key, state, lesson))
        elif card.lesson != lesson:
            changed.append(card._replace(lesson=lesson))
    cards.insert_cards(db, person, new[: max(cards.remaining_capacity(db, person), 0)])
    cards.update_cards(db, person, changed)
    return _summarize(found.values())


def add_lessons_for_seat(
    db: Connection, person: int, game: LiveGame, graded: GradedGameView, seat: int, *, words: bool
) -> LessonSummary:
    """Make cards from one player's mistakes in a game. `words` adds the best moves' words too."""
    if graded.doubt:
        return WITHOUT_WORD_LIST
    turns, side = _lesson_turns(game, graded), game.seats[seat]
    opponents = [other.name for at, other in enumerate(game.seats) if at != seat]
    is_own = side.person == person or _seat_named(game, get_person(db, person).name) == seat
    who = "You" if is_own else side.name
    found = missed_word_lessons(turns, seat, who) if words else []
    found += find_lessons(turns, seat, who)
    return add_lessons(db, person, found, lexicon_for_game(game.state.started), opponents, game.id)


def update_cards_after_review(db: Connection, game: LiveGame, graded: GradedGameView) -> None:
    """Correct the cards from any earlier review of a game, and then add cards for its players.

    The person who uploaded a game counts as one of its players if a player has their name.
    """
    _correct_cards(db, game, graded)
    keepers_seat = game.keeper and _seat_named(game, get_person(db, game.keeper).name)
    for at, seat in enumerate(game.seats):
        person = game.keeper if at == keepers_seat else seat.person
        if person and seat.kind != "robot" and load_settings(db, person)[0].from_games:
            add_lessons_for_seat(db, person, game, graded, at, words=False)


def add_puzzles(student: Student, puzzles: Sequence[Puzzle]) -> CardsAdded:
    """Make a card of each puzzle. They are due at once, in order."""
    first, word_list, new = time.time() - 1, _word_list_fields(student.words.lexicon), []
    for n, puzzle in enumerate(puzzles):
        lesson = CardLesson(answers=puzzle.answers, **word_list)
        new.append(cards.Card("puzzles", puzzle.cgp, CardState(first + n / 1e6), lesson))
    return cards.merge_cards(student, new, len(new))


def _summarize(lessons: Iterable[Lesson]) -> LessonSummary:
    kinds = Counter[str]("bingos" if lesson.is_bingo else lesson.kind for lesson in lessons)
    counts = {field: kinds[kind] for field, (kind, *_) in _SUMMARY_FIELDS.items()}
    parts = [pluralize(kinds[x], *nouns) for x, *nouns in _SUMMARY_FIELDS.values() if kinds[x]]
    nothing = "no missed bingo, phony or mistake to learn from."
    summary = f"{join_names(parts)}, now among your cards." if parts else nothing
    return LessonSummary(**counts, summary=summary)


def _correct_cards(db: Connection, game: LiveGame, graded: GradedGameView) -> None:
    """Bring the cards from an earlier review of a game into line with its new review.

    A puzzle gets the new answers. If the new review does not support a lesson, a word stays as
    an ordinary card, and a puzzle is deleted, or set aside if it has been asked.
    """
    column = tables.cards.c.lesson
    from_game = column.is_not(None), column["game"].as_string() == game.id
    if not (rows := db.execute(select(tables.cards).where(*from_game)).all()):
        return
    turns = _lesson_turns(game, graded)
    word_list = _word_list_fields(lexicon_for_game(game.state.started))
    puzzles = {x.question: x for x in map(puzzle_lesson, turns) if x}
    faults = {turn.turn for turn in graded.turns if turn.grade in _FAULT_GRADES}
    words = {
        (x.kind, x.question)
        for seat in range(len(game.seats))
        for x in (*find_lessons(turns, seat), *missed_word_lessons(turns, seat, ""))
    }
    for row in rows:
        card, lesson = cards.Card.from_row(row), CardLesson(**row.lesson)
        if card.kind != "puzzles":
            has_same_list = lesson.digest == word_list["digest"] and not graded.doubt
            stands = has_same_list or card.key in words
            card = card._replace(lesson=lesson.model_copy(update=word_list) if stands else None)
        elif (puzzle := puzzles.get(card.question)) and puzzle.turn in faults:
            answers = {"answers": puzzle.answers, "choices": list(puzzle.choices)}
            card = card._replace(lesson=lesson.model_copy(update=word_list | answers))
        elif card.state.last_asked is not None:
            lesson = lesson.model_copy(update={"why": "", "game": None, "turn": None})
            card = card._replace(state=replace(card.state, due=None), lesson=lesson)
        else:
            cards.delete_card(db, row.person, card.key)
            continue
        cards.update_cards(db, row.person, [card])


def _lesson_turns(game: LiveGame, graded: GradedGameView) -> list[LessonTurn]:
    return [
        LessonTurn(
            turn.turn,
            turn.seat,
            context.turn.position,
            [TurnFlag(x.kind, x.seat, x.text, tuple(x.words)) for x in turn.flags],
            turn.grade in ("mistake", "blunder") and not turn.partial_rack,
            (turn.win_loss, turn.equity_loss),
            context.turn.move,
            [(x.move, x.win, x.equity) for x in (turn.best, *turn.others) if x],
        )
        for turn, context in zip(graded.turns, read_turns(game.game), strict=True)
    ]


def _seat_named(game: LiveGame, name: str) -> int | None:
    """Return the seat of the one player who has this name."""
    seats = NameIndex(enumerate(seat.name for seat in game.seats)).match(name)
    return seats[0] if len(seats) == 1 else None


def _word_list_fields(lexicon: Lexicon) -> dict[str, Any]:
    return {"word_list": lexicon.name, "digest": lexicon.digest}
