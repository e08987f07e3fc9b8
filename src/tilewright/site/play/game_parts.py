"""The parts of a game that its table, its record and its analysis all show."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from tilewright.game import events as ev
from tilewright.game.moves import Move, Play
from tilewright.game.rule_descriptions import describe_rules
from tilewright.game.rules import ChallengeRule, Rules
from tilewright.game.state import GameState, SheetEntry
from tilewright.site.core.schemas import View
from tilewright.tiles.alphabet import join_tiles

Squares = Annotated[
    list[list[str]], Field(description="Rows of tiles. Lower case is a blank, and '' is no tile.")
]
Placed = Annotated[list[tuple[int, int, str]], Field(description="Each row, column and tile.")]
LineKind = Literal["play", "exchange", "pass", "lost-turn", "withdrawal"] | ev.AdjustmentReason
_REASONS: dict[ev.AdjustmentReason, str] = {
    "challenge-bonus": "challenge bonus",
    "challenge-penalty": "failed challenge",
    "director": "adjustment",
    "went-out": "went out",
    "rack-left": "left with",
    "overtime": "overtime",
}


class Tile(View):
    letter: str
    blank: Annotated[str, Field(description="How a blank that stands for it is written.")]
    count: int
    points: int
    vowel: bool


class RulesView(View):
    name: str
    challenge: ChallengeRule
    minutes: int
    increment: int
    days: Annotated[int, Field(description="For each move. The minutes are then a bank.")]
    overtime_limit: int
    overtime_penalty: int
    exchange_minimum: int
    bingo_bonus: int
    in_words: list[tuple[str, str]]
    squares: Annotated[list[str], Field(description="Rows of marks, as in a board's file.")]
    start: tuple[int, int]
    tiles: list[Tile]
    blanks: int


class Ruling(View):
    challenger: int
    words: list[str]
    acceptable: bool


class Line(View):
    """A line of the score sheet."""

    seat: int
    kind: LineKind
    turn: Annotated[int | None, Field(description="Counted from 1, if this line is a turn.")]
    move: Annotated[str, Field(description="As in GCG. A hidden exchange is -3 for three tiles.")]
    text: str
    placed: Placed
    words: list[str]
    points: int
    total: int
    rack: Annotated[list[str] | None, Field(description="Null while it is hidden.")]
    ruling: Ruling | None
    withdrawn: bool
    notes: list[str]


def rules_view(rules: Rules) -> RulesView:
    return _rules_view(rules, rules.name, (rules.word_list, rules.board.name, rules.tiles.name))


@lru_cache(maxsize=64)
def _rules_view(rules: Rules, name: str, _labels: tuple[str, ...]) -> RulesView:
    """Rule sets that play alike are equal, so their labels are part of the key."""
    tiles, alphabet = rules.tiles, rules.tiles.alphabet
    kinds = zip(alphabet.letters, alphabet.blank_forms, tiles.counts, tiles.points, strict=True)
    return RulesView(
        name=name,
        challenge=rules.challenge,
        minutes=rules.minutes,
        increment=rules.increment,
        days=rules.days,
        overtime_limit=rules.overtime_limit,
        overtime_penalty=rules.overtime_penalty,
        exchange_minimum=rules.exchange_minimum,
        bingo_bonus=rules.bingo_bonus,
        in_words=describe_rules(rules),
        squares=list(rules.board.rows),
        start=rules.board.start,
        tiles=[
            Tile(
                letter=letter, blank=blank, count=count, points=points, vowel=letter in tiles.vowels
            )
            for letter, blank, count, points in kinds
        ],
        blanks=tiles.blanks,
    )


def placed_by(move: Move) -> list[tuple[int, int, str]]:
    placed = move.placed() if isinstance(move, Play) else {}
    return [(row, column, tile) for (row, column), tile in placed.items()]


class Sides(NamedTuple):
    public: Line
    open: Line  # as its own player sees it, and everyone after the end


def sides_of_sheet(
    state: GameState, events: Iterable[ev.Event], known: Sequence[Sides] = ()
) -> list[Sides]:
    """The lines of the score sheet, of which the first may be `known` already."""
    rulings, withdrawn, plays = {}, set(), 0
    for event in events:
        plays += isinstance(event, ev.Played)
        if isinstance(event, ev.Challenged):
            words = list(event.words)
            rulings[plays] = Ruling(challenger=event.seat, words=words, acceptable=event.acceptable)
        elif isinstance(event, ev.Withdrawn):
            withdrawn.add(plays)
    lines, turns, plays = list(known), 0, 0
    for at, entry in enumerate(state.sheet):
        is_play = isinstance(entry.event, ev.Played)
        is_turn = is_play or isinstance(entry.event, ev.Exchanged | ev.Passed)
        turns, plays = turns + is_turn, plays + is_play
        if at >= len(known):
            ruling, came_off = (
                (rulings.get(plays), plays in withdrawn) if is_play else (None, False)
            )
            public = _line(entry, turns if is_turn else None, ruling, came_off)
            lines.append(Sides(public, _with_tiles(public, entry)))
    return lines


def _with_tiles(line: Line, entry: SheetEntry) -> Line:
    told: dict[str, object] = {"rack": list(entry.rack)}
    if isinstance(entry.event, ev.Exchanged) and entry.event.tiles:
        told |= {
            "move": f"-{join_tiles(entry.event.tiles)}",
            "text": f"exchange {join_tiles(entry.event.tiles)}",
        }
    return line.model_copy(update=told)


def _line(entry: SheetEntry, turn: int | None, ruling: Ruling | None, withdrawn: bool) -> Line:
    kind: LineKind
    move, placed, words = "", [], []
    match entry.event:
        case ev.Played(play=play):
            kind, move, text = "play", str(play), entry.board.spelled_out(play)
            placed, words = placed_by(play), ["".join(word) for word in entry.board.words(play)]
        case ev.Exchanged(count=count):
            kind, move, text = "exchange", f"-{count}", f"exchange {count}"
        case ev.Passed(lost_turn=lost):
            kind, move, text = "lost-turn" if lost else "pass", "-", "lost turn" if lost else "pass"
        case ev.Withdrawn():
            kind, text = "withdrawal", "challenged off"
        case ev.Adjusted(reason=kind, tiles=tiles, comment=comment):
            text = (comment or _REASONS[kind]) + f" ({join_tiles(tiles)})" * bool(tiles)
    return Line(
        seat=entry.event.seat,
        kind=kind,
        turn=turn,
        move=move,
        text=text,
        placed=placed,
        words=words,
        points=entry.points,
        total=entry.total,
        rack=None,
        ruling=ruling,
        withdrawn=withdrawn,
        notes=list(entry.notes),
    )
