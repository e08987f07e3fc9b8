"""Finds the lessons in a reviewed game: missed bingos, phonies, and mistakes to set as puzzles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tilewright.game.moves import Move
from tilewright.game.position import Position
from tilewright.reviews.grading import Review
from tilewright.reviews.models import GRADES, TurnFlag
from tilewright.study.letters import alphagram_codes, codes_to_text, parse_codes
from tilewright.study.puzzles import PuzzleChoice, make_puzzle
from tilewright.study.questions import QuestionKind

MAX_PUZZLES_PER_GAME, MAX_WORDS_PER_GAME = 3, 10
# A move that loses too little for a review to fault it counts as equal to the best move.
_, _NEAR_WIN, _NEAR_EQUITY = GRADES[-1]


@dataclass(frozen=True)
class LessonTurn:
    """The parts of a reviewed turn that are needed to make study questions from it."""

    number: int
    seat: int
    position: Position
    flags: Sequence[TurnFlag]
    is_error: bool
    loss: tuple[float, float]  # the win chance and the equity that the move gave up
    played: Move | None
    choices: Sequence[PuzzleChoice]  # the best first


@dataclass(frozen=True)
class Lesson:
    """A study question taken from a reviewed game, with its turn and the reason to study it."""

    kind: QuestionKind
    question: str
    turn: int
    why: str  # the reason to study it, worded so as not to give the answer away
    answers: list[str] = field(default_factory=list)  # only for a puzzle
    choices: Sequence[PuzzleChoice] = ()
    is_bingo: bool = False


def lesson_turns(review: Review) -> list[LessonTurn]:
    return [
        LessonTurn(
            graded.number,
            graded.turn.player,
            graded.turn.position,
            graded.flags,
            graded.grade in ("mistake", "blunder") and not graded.partial_rack,
            (graded.win_loss, graded.equity_loss),
            graded.turn.move,
            [(str(x.move), x.win, x.equity) for x in (graded.best, *graded.others) if x],
        )
        for graded in review.turns
    ]


def find_lessons(turns: Sequence[LessonTurn], seat: int, who: str = "You") -> Iterator[Lesson]:
    """Yield one player's missed bingos and phonies, and then puzzles from their worst mistakes.

    `who` names that player in each lesson's reason.
    """
    for turn in turns:
        alphabet = turn.position.rules.tiles.alphabet
        for flag in turn.flags:
            for word in flag.words if flag.player == seat else ():
                codes = parse_codes(word, alphabet)
                if flag.kind == "missed-bingo":
                    question = codes_to_text(alphagram_codes(codes), alphabet)
                    why = f"{who} missed this bingo"
                    yield Lesson("anagrams", question, turn.number, why, is_bingo=True)
                else:
                    why = f"{who} played this" if flag.kind == "phony" else f"{who} let this stand"
                    yield Lesson("valid-or-phony", codes_to_text(codes, alphabet), turn.number, why)
    errors = [x for x in turns if x.seat == seat and x.is_error and not _is_phony(x)]
    # If the same best move was missed on several turns, only the costliest makes a puzzle.
    worst = {x.choices[0][0]: x for x in sorted(errors, key=lambda x: x.loss)}
    for turn in sorted(worst.values(), key=lambda x: x.loss, reverse=True)[:MAX_PUZZLES_PER_GAME]:
        if lesson := puzzle_lesson(turn, who):
            yield lesson


def puzzle_lesson(turn: LessonTurn, who: str = "You") -> Lesson | None:
    """Make a puzzle whose answers are the best move, and any that the review found as good."""
    if not (turn.played and turn.choices):
        return None
    _, win, equity = turn.choices[0]
    answers = [
        move
        for move, own_win, own_equity in turn.choices
        if (win or 0) - (own_win or 0) < _NEAR_WIN and equity - own_equity < _NEAR_EQUITY
    ]
    if (puzzle := make_puzzle(turn.position, answers)) is None:
        return None
    why = f"{who} played {turn.position.board.describe(turn.played)}"
    return Lesson("puzzles", puzzle.cgp, turn.number, why, puzzle.answers, turn.choices)


def missed_word_lessons(turns: Sequence[LessonTurn], seat: int, who: str) -> list[Lesson]:
    """Return anagram questions for the best move's main word at a player's costliest mistakes."""
    errors = [x for x in turns if x.seat == seat and x.is_error and x.played]
    found: dict[str, Lesson] = {}
    for turn in sorted(errors, key=lambda x: x.loss, reverse=True):
        position, alphabet = turn.position, turn.position.rules.tiles.alphabet
        played = position.words(turn.played or "-") if not _is_phony(turn) else []
        for word in position.words(turn.choices[0][0])[:1]:
            question = codes_to_text(alphagram_codes(parse_codes(word, alphabet)), alphabet)
            if word not in played:
                why = f"{who} missed this word"
                found.setdefault(question, Lesson("anagrams", question, turn.number, why))
    return list(found.values())[:MAX_WORDS_PER_GAME]


def _is_phony(turn: LessonTurn) -> bool:
    """Tell whether a phony was played, which makes a valid-or-phony question and not a puzzle."""
    return any(flag.kind in ("phony", "withdrawn") for flag in turn.flags)
