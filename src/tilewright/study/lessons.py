"""What a player can learn from a reviewed game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tilewright.game.moves import Move
from tilewright.game.position import Position
from tilewright.reviews.models import GRADES, Review, TurnFlag
from tilewright.study.letters import alphagram_codes, codes_to_text, parse_codes
from tilewright.study.puzzles import PuzzleChoice, make_puzzle
from tilewright.study.questions import QuestionKind

MAX_PUZZLES_PER_GAME, MAX_WORDS_PER_GAME = 3, 10  # from one game
_, _NEAR_WIN, _NEAR_EQUITY = GRADES[-1]


@dataclass(frozen=True)
class LessonTurn:
    """As much of a graded turn as a lesson needs."""

    number: int
    seat: int
    position: Position
    flags: Sequence[TurnFlag]
    is_error: bool
    loss: tuple[float, float]  # of win chance and of equity
    played: Move | None
    choices: Sequence[PuzzleChoice]  # the best first


@dataclass(frozen=True)
class Lesson:
    kind: QuestionKind
    question: str
    turn: int
    why: str  # without giving the answer away
    answers: list[str] = field(default_factory=list)  # of a puzzle
    choices: Sequence[PuzzleChoice] = ()
    is_bingo: bool = False


def lesson_turns(review: Review) -> list[LessonTurn]:
    return [
        LessonTurn(
            one.number,
            one.turn.player,
            one.turn.position,
            one.flags,
            one.grade in ("mistake", "blunder") and not one.partial_rack,
            (one.win_loss, one.equity_loss),
            one.turn.move,
            [(str(x.move), x.win, x.equity) for x in (one.best, *one.others) if x],
        )
        for one in review.turns
    ]


def find_lessons(moments: Sequence[LessonTurn], seat: int, who: str = "You") -> Iterator[Lesson]:
    for moment in moments:
        alphabet = moment.position.rules.tiles.alphabet
        for flag in moment.flags:
            for word in flag.words if flag.player == seat else ():
                codes = parse_codes(word, alphabet)
                if flag.kind == "missed-bingo":
                    question = codes_to_text(alphagram_codes(codes), alphabet)
                    yield Lesson(
                        "anagrams",
                        question,
                        moment.number,
                        f"{who} missed this bingo",
                        is_bingo=True,
                    )
                else:
                    why = f"{who} played this" if flag.kind == "phony" else f"{who} let this stand"
                    yield Lesson(
                        "valid-or-phony", codes_to_text(codes, alphabet), moment.number, why
                    )
    errors = [x for x in moments if x.seat == seat and x.is_error and not _is_phony(x)]
    worst = {x.choices[0][0]: x for x in sorted(errors, key=lambda one: one.loss)}  # by best move
    for moment in sorted(worst.values(), key=lambda one: one.loss, reverse=True)[
        :MAX_PUZZLES_PER_GAME
    ]:
        if lesson := puzzle_lesson(moment, who):
            yield lesson


def puzzle_lesson(moment: LessonTurn, who: str = "You") -> Lesson | None:
    """Make a puzzle whose answers are the best move, and any that the review found as good."""
    if not (moment.played and moment.choices):
        return None
    _, win, equity = moment.choices[0]
    answers = [
        move
        for move, own_win, own_equity in moment.choices
        if (win or 0) - (own_win or 0) < _NEAR_WIN and equity - own_equity < _NEAR_EQUITY
    ]
    if (puzzle := make_puzzle(moment.position, answers)) is None:
        return None
    why = f"{who} played {moment.position.board.describe(moment.played)}"
    return Lesson("puzzles", puzzle.cgp, moment.number, why, puzzle.answers, moment.choices)


def missed_word_lessons(moments: Sequence[LessonTurn], seat: int, who: str) -> list[Lesson]:
    """The best move's word at each mistake, which an expert knew and a beginner may not."""
    errors = [x for x in moments if x.seat == seat and x.is_error and x.played]
    found: dict[str, Lesson] = {}
    for moment in sorted(errors, key=lambda one: one.loss, reverse=True):
        position, alphabet = moment.position, moment.position.rules.tiles.alphabet
        played = position.words(moment.played or "-") if not _is_phony(moment) else []
        for word in position.words(moment.choices[0][0])[:1]:
            question = codes_to_text(alphagram_codes(parse_codes(word, alphabet)), alphabet)
            if word not in played:
                why = f"{who} missed this word"
                found.setdefault(question, Lesson("anagrams", question, moment.number, why))
    return list(found.values())[:MAX_WORDS_PER_GAME]


def _is_phony(moment: LessonTurn) -> bool:
    """Its lesson is the word, and not the position."""
    return any(flag.kind in ("phony", "withdrawn") for flag in moment.flags)
