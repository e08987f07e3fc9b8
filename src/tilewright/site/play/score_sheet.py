"""Builds the lines of a game's score sheet, each with and without the player's hidden tiles."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tilewright.game import events as ev
from tilewright.game.moves import Move, Play
from tilewright.game.state import GameState, SheetEntry
from tilewright.site.play.schemas import ChallengeRuling, ScoreLineKind, ScoreLineView
from tilewright.tiles.alphabet import join_tiles

_REASONS: dict[ev.AdjustmentReason, str] = {
    "challenge-bonus": "challenge bonus",
    "challenge-penalty": "failed challenge",
    "director": "adjustment",
    "went-out": "went out",
    "rack-left": "left with",
    "overtime": "overtime",
}


class ScoreLinePair(NamedTuple):
    """A line of the score sheet, without and with the player's hidden tiles."""

    public: ScoreLineView
    open: ScoreLineView  # for its own player, and for everyone once the game is over


def placed_tiles(move: Move) -> list[tuple[int, int, str]]:
    """Return the row, column and letter of each tile that a move puts on the board."""
    placed = move.placed() if isinstance(move, Play) else {}
    return [(row, column, tile) for (row, column), tile in placed.items()]


def build_score_lines(
    state: GameState, events: Iterable[ev.Event], known: Sequence[ScoreLinePair] = ()
) -> list[ScoreLinePair]:
    """Return every line of the score sheet. `known` holds its first lines, if already built."""
    rulings, withdrawn, plays = {}, set(), 0
    for event in events:
        plays += isinstance(event, ev.Played)
        if isinstance(event, ev.Challenged):
            rulings[plays] = ChallengeRuling(
                challenger=event.seat, words=list(event.words), acceptable=event.acceptable
            )
        elif isinstance(event, ev.Withdrawn):
            withdrawn.add(plays)
    lines, turns, plays = list(known), 0, 0
    for index, entry in enumerate(state.sheet):
        is_play = isinstance(entry.event, ev.Played)
        is_turn = is_play or isinstance(entry.event, ev.Exchanged | ev.Passed)
        turns, plays = turns + is_turn, plays + is_play
        if index >= len(known):
            play = plays if is_play else -1
            turn = turns if is_turn else None
            public = _public_line(entry, turn, rulings.get(play), play in withdrawn)
            lines.append(ScoreLinePair(public, _with_hidden_tiles(public, entry)))
    return lines


def _with_hidden_tiles(line: ScoreLineView, entry: SheetEntry) -> ScoreLineView:
    hidden: dict[str, object] = {"rack": list(entry.rack)}
    if isinstance(entry.event, ev.Exchanged) and (tiles := join_tiles(entry.event.tiles)):
        hidden |= {"move": f"-{tiles}", "text": f"exchange {tiles}"}
    return line.model_copy(update=hidden)


def _public_line(
    entry: SheetEntry, turn: int | None, ruling: ChallengeRuling | None, withdrawn: bool
) -> ScoreLineView:
    kind: ScoreLineKind
    move, placed, words = "", [], []
    match entry.event:
        case ev.Played(play=play):
            kind, move, text = "play", str(play), entry.board.spelled_out(play)
            placed, words = placed_tiles(play), ["".join(word) for word in entry.board.words(play)]
        case ev.Exchanged(count=count):
            kind, move, text = "exchange", f"-{count}", f"exchange {count}"
        case ev.Passed(lost_turn=lost):
            kind, move, text = ("lost-turn", "-", "lost turn") if lost else ("pass", "-", "pass")
        case ev.Withdrawn():
            kind, text = "withdrawal", "challenged off"
        case ev.Adjusted(reason=kind, tiles=tiles, comment=comment):
            text = (comment or _REASONS[kind]) + (f" ({join_tiles(tiles)})" if tiles else "")
    return ScoreLineView(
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
