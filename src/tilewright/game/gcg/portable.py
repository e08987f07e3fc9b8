"""Chooses GCG lines that Quackle, MAGPIE and Macondo all load with the true spread.

Only one kind of game works in all three. The players take turns, a play earns what the board says
and perhaps a challenge bonus, and the game ends when a player goes out for double the tiles left,
or after six scoreless turns. So any other points are paid as a challenge bonus, and a pass fills
any gap in the order of turns.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tilewright.game import events as ev
from tilewright.game.board import Board
from tilewright.game.events import Tiles
from tilewright.game.rules import Rules
from tilewright.game.state import GameState, SheetEntry, without
from tilewright.tiles.tileset import RACK_SIZE

_USUAL_BINGO_BONUS, _SCORELESS_TURNS = Rules.bingo_bonus, Rules.scoreless_turns


@dataclass(frozen=True)
class GcgLine:
    """One `>` line of a GCG file (a move or a change of score), without its running total."""

    event: ev.SheetEvent
    rack: Tiles

    @property
    def points(self) -> int:
        if isinstance(self.event, ev.Played):
            return self.event.score
        return self.event.points if isinstance(self.event, ev.Withdrawn | ev.Adjusted) else 0


@dataclass
class _Turn:
    at: int  # the turn's index on the score sheet
    line: GcgLine
    board: Board  # after the turn
    withdrawn_at: int | None = None
    bonus_at: int | None = None
    bonus: int = 0

    @property
    def seat(self) -> int:
        return self.line.event.seat

    @property
    def stands(self) -> bool:
        return isinstance(self.line.event, ev.Played) and self.withdrawn_at is None


@dataclass
class PortableGame:
    """A game rewritten for other programs. `lines` lists the GCG for each score-sheet entry."""

    lines: list[list[GcgLine]]
    scores: list[int]
    ends: bool
    other_turns: bool  # a turn was added, left out or changed into a pass
    awaits_count: bool  # a player went out, and the tiles left were not counted


def exact_line(state: GameState, at: int) -> GcgLine:
    """Return the true GCG line for score-sheet entry `at`, not rewritten for other programs."""
    entry = state.sheet[at]
    event = entry.event
    if is_adjustment(event, "went-out"):
        return GcgLine(event, ())
    if entry.rack or not isinstance(event, ev.Passed):
        return GcgLine(event, entry.rack)
    # A pass does not change the rack, so take the missing rack from the player's next turn.
    own = (other for other in state.sheet[at:] if other.event.seat == event.seat)
    racks = (item.rack for item in own if item.rack or not isinstance(item.event, ev.Passed))
    return GcgLine(event, next(racks, ()))


def is_adjustment(event: ev.SheetEvent, reason: ev.AdjustmentReason) -> bool:
    return isinstance(event, ev.Adjusted) and event.reason == reason


def portable_lines(state: GameState) -> PortableGame:
    """Rewrite the score sheet as lines that all the other programs can follow."""
    lines: list[list[GcgLine]] = [[] for _ in state.sheet]
    turns, out = _turns_in_rotation(state)
    closing = _going_out_line(state, out) if out else _deduction_lines(state)
    is_passed_out = bool(closing) and not out
    turns = _without_long_runs(turns, len(state.racks), keep_last=is_passed_out)
    if is_passed_out:
        turns = _end_with_scoreless_turns(turns, closing, state.board)
    _pay_remainder_as_bonuses(state, turns, closing)
    for number, turn in enumerate(turns):
        lines[turn.at].append(turn.line)
        if turn.withdrawn_at is not None:
            withdrawn = ev.Withdrawn(turn.seat, -turn.line.points)
            lines[turn.withdrawn_at].append(GcgLine(withdrawn, turn.line.rack))
        if turn.bonus:
            bonus = ev.Adjusted(turn.seat, turn.bonus, "challenge-bonus")
            rack = _rack_after(state, turn, turns[number + 1 :])
            lines[turn.bonus_at or turn.at].append(GcgLine(bonus, rack))
    for at, line in closing.items():
        lines[at].append(line)
    shown, scores = [line for group in lines for line in group], [0] * len(state.racks)
    for line in shown:
        scores[line.event.seat] += line.points
    other_turns = _kinds_of_turn(shown) != _kinds_of_turn(state.sheet)
    return PortableGame(lines, scores, bool(closing), other_turns, bool(out and not closing))


def _kinds_of_turn(lines: Iterable[GcgLine | SheetEntry]) -> list[tuple[int, type]]:
    events = (line.event for line in lines)
    return [(event.seat, type(event)) for event in events if not isinstance(event, ev.Adjusted)]


def _turns_in_rotation(state: GameState) -> tuple[list[_Turn], _Turn | None]:
    """Return the turns, with passes added so that no player is skipped, and any out play."""
    count = len(state.racks)
    bag, rack_sizes = state.rules.tiles.size - RACK_SIZE * count, [RACK_SIZE] * count
    turns, recorded = list[_Turn](), _recorded_turns(state)
    last_play = max((x.at for x in recorded if isinstance(x.line.event, ev.Played)), default=None)
    for turn in recorded:
        board, seat = state.sheet[turn.at].board, turn.seat
        for gone, after in state.gone.items():
            if after <= turn.at and bag:  # the tiles of a player who left went back in the bag
                bag, rack_sizes[gone] = bag + rack_sizes[gone], 0
        while (skipped := len(turns) % count) != seat:
            line = GcgLine(ev.Passed(skipped), _next_rack(state, skipped, turn.at))
            turns.append(_Turn(turn.at, _possible_scoreless_turn(line, board, turns), board))
        if isinstance(turn.line.event, ev.Played):
            tiles_held = None if bag else rack_sizes[seat]
            turn.line = _possible_play(state, turn, turn.line.event, tiles_held)
        else:
            line = turn.line
            if bag < RACK_SIZE and isinstance(line.event, ev.Exchanged):
                line = GcgLine(ev.Passed(seat), line.rack)
            turn.line = _possible_scoreless_turn(line, board, turns)
        turns.append(turn)
        if turn.stands and isinstance(turn.line.event, ev.Played):
            played = len(turn.line.event.play.tiles)
            rack_sizes[seat] -= max(played - bag, 0)
            bag = max(bag - played, 0)
            if rack_sizes[seat] <= 0 and turn.at == last_play:
                return turns, turn
    return turns, None


def _recorded_turns(state: GameState) -> list[_Turn]:
    turns: list[_Turn] = []
    play = None
    for at, entry in enumerate(state.sheet):
        event, is_bonus = entry.event, is_adjustment(entry.event, "challenge-bonus")
        if isinstance(event, ev.Played):
            play = _Turn(at, exact_line(state, at), entry.board.after(event.play))
            turns.append(play)
        elif isinstance(event, ev.Passed | ev.Exchanged):
            turns.append(_Turn(at, exact_line(state, at), entry.board))
        elif isinstance(event, ev.Withdrawn) and play:
            play.withdrawn_at = at if turns[-1] is play else play.at
            play.board = state.sheet[play.at].board
        elif is_bonus and play and turns[-1] is play and play.seat == event.seat:
            play.bonus_at = play.bonus_at or at
    return turns


def _possible_play(
    state: GameState, turn: _Turn, event: ev.Played, tiles_held: int | None
) -> GcgLine:
    """Give a play the score that the usual rules give it, and a rack from which it can be made.

    `tiles_held` is the size of the player's rack once the bag is empty.
    """
    board, in_order = state.sheet[turn.at].board, state.rules.tiles.alphabet.in_order
    used, score = _tiles_used(event, board), board.score(event.play)
    if len(used) == RACK_SIZE:
        score += _USUAL_BINGO_BONUS - state.rules.bingo_bonus
    rack = _possible_rack(turn.line.rack, used, board)
    if tiles_held is not None and len(used) >= tiles_held:
        rack = in_order(used)
    elif len(rack) == len(used) < RACK_SIZE and len(left := board._unplayed(rack)) <= RACK_SIZE:
        # Add a tile, or MAGPIE would think that playing all the known tiles is going out.
        later = _next_rack(state, event.seat, turn.at + 1)
        kept = [tile for tile in later if tile in left] or list(left)
        rack = in_order([*rack, *kept[:1]])
    return GcgLine(replace(event, score=score), rack)


def _possible_scoreless_turn(line: GcgLine, board: Board, earlier: list[_Turn]) -> GcgLine:
    """Invent a rack, or the tiles of an exchange, where the record does not give them.

    Tiles that an opponent's withdrawn play has shown are avoided, because MAGPIE refuses them.
    """
    event, shown = line.event, Counter[str]()
    for turn in earlier:
        if turn.withdrawn_at is not None and turn.seat != event.seat:
            shown |= Counter(turn.line.rack)
    spare = board._unplayed(shown.elements())
    spare = spare if len(spare) >= RACK_SIZE else board._unplayed()
    rack = line.rack if _possible_rack(line.rack, (), board) == line.rack else spare[-1:]
    if not isinstance(event, ev.Exchanged):
        return GcgLine(event, rack)
    tiles = event.tiles
    if not tiles or without(tiles, board._unplayed()):
        tiles = (*rack, *reversed(without(spare, rack)))[: event.count]
    tiles = board.rules.tiles.alphabet.in_order(tiles)
    return GcgLine(replace(event, tiles=tiles), _possible_rack(rack, tiles, board))


def _tiles_used(event: ev.SheetEvent, board: Board) -> Tiles:
    tiles = event.play.tiles if isinstance(event, ev.Played) else ()
    return board.rules.tiles.alphabet.as_rack(tiles)


def _possible_rack(rack: Tiles, used: Tiles, board: Board) -> Tiles:
    """Return the rack if the player could have held it, else the tiles used or one unseen tile."""
    unseen = board._unplayed()
    if 0 < len(rack) <= RACK_SIZE and not without(used, rack) and not without(rack, unseen):
        return rack
    return board.rules.tiles.alphabet.in_order(used) or unseen[-1:]


def _next_rack(state: GameState, seat: int, at: int) -> Tiles:
    own = (state.sheet[later] for later in range(at, len(state.sheet)))
    return next((entry.rack for entry in own if entry.event.seat == seat), state.racks[seat])


def _rack_after(state: GameState, turn: _Turn, later: list[_Turn]) -> Tiles:
    """Return a rack for a challenge-bonus line. Without one, Quackle would end the game there."""
    if turn.bonus_at:
        return _possible_rack(state.sheet[turn.bonus_at].rack, (), turn.board)
    leave = without(turn.line.rack, _tiles_used(turn.line.event, turn.board))
    rack = next((item.line.rack for item in later if item.seat == turn.seat), leave)
    return _possible_rack(rack, (), turn.board)


def _adjustment_indexes(state: GameState, reason: ev.AdjustmentReason) -> list[int]:
    return [at for at, entry in enumerate(state.sheet) if is_adjustment(entry.event, reason)]


def _going_out_line(state: GameState, out: _Turn) -> dict[int, GcgLine]:
    places, left = _adjustment_indexes(state, "went-out"), out.board._unplayed()
    if not places or places[-1] < max(out.at, out.bonus_at or 0) or not left:
        return {}
    points = exact_line(state, places[-1]).points
    if len(state.racks) == 2:
        points = 2 * state.rules.tiles.value(left)
    return {places[-1]: GcgLine(ev.Adjusted(out.seat, points, "went-out", left), ())}


def _deduction_lines(state: GameState) -> dict[int, GcgLine]:
    """Return the lines that deduct both racks, or none unless both racks are fully known.

    Quackle ignores these lines, and makes its own deductions from the last racks that it saw.
    """
    places = _adjustment_indexes(state, "rack-left")
    if len(state.racks) != 2 or places[1:] != [at + 1 for at in places[:1]] or not places:
        return {}
    lines, deducted = {}, Counter[str]()
    for at in places:
        event = state.sheet[at].event
        tiles = event.tiles if isinstance(event, ev.Adjusted) else ()
        points = -state.rules.tiles.value(tiles)
        lines[at] = GcgLine(ev.Adjusted(event.seat, points, "rack-left", tiles), tiles)
        deducted.update(tiles)
    unseen = state.board._unplayed()
    is_last = all(isinstance(entry.event, ev.Adjusted) for entry in state.sheet[places[0] :])
    is_whole = deducted.total() == min(len(unseen), 2 * RACK_SIZE) and deducted <= Counter(unseen)
    seats = {line.event.seat for line in lines.values() if 0 < len(line.rack) <= RACK_SIZE}
    return lines if is_last and is_whole and len(seats) == 2 else {}


def _without_long_runs(turns: list[_Turn], players: int, *, keep_last: bool) -> list[_Turn]:
    """Drop whole rounds of scoreless turns, so that other programs do not end the game early."""
    kept: list[_Turn] = []
    run: list[_Turn] = []
    for turn in [*turns, None]:
        if turn and not turn.stands:
            run.append(turn)
            continue
        while len(run) >= _SCORELESS_TURNS and (turn or not keep_last):
            del run[-players:]
        kept += [*run, turn] if turn else run
        run = []
    return kept


def _end_with_scoreless_turns(
    turns: list[_Turn], deductions: dict[int, GcgLine], board: Board
) -> list[_Turn]:
    """Make the game end in six scoreless turns, the last two showing the deducted racks."""
    racks = {line.event.seat: line.rack for line in deductions.values()}
    start = max((number + 1 for number, turn in enumerate(turns) if turn.stands), default=0)
    ending = turns[: start + _SCORELESS_TURNS]
    for number in range(start + _SCORELESS_TURNS - 2, len(ending)):
        line = ending[number].line
        if isinstance(line.event, ev.Exchanged) or line.rack != racks[line.event.seat]:
            del ending[number:]
            break
    while len(ending) < start + _SCORELESS_TURNS:
        seat = len(ending) % 2
        ending.append(_Turn(min(deductions), GcgLine(ev.Passed(seat), racks[seat]), board))
    return ending


def _pay_remainder_as_bonuses(
    state: GameState, turns: list[_Turn], closing: dict[int, GcgLine]
) -> None:
    """Add challenge bonuses for any points on the score sheet that the lines do not give.

    With two players, points that one loses are paid to the other. With more, the bonus is negative:
    only Quackle reads such a game, and it accepts that.
    """
    count, totals = len(state.racks), [0] * len(state.racks)
    shown = {turn.at: turn.line.points for turn in turns if turn.stands}
    shown |= {at: line.points for at, line in closing.items()}
    owed = [0] * count
    for at, entry in enumerate(state.sheet):
        seat = entry.event.seat
        owed[seat] += entry.total - totals[seat]
        totals[seat] = entry.total
        owed[closing[at].event.seat if at in closing else seat] -= shown.get(at, 0)
        if not any(owed) or _is_settled_later(state, at):
            continue
        if count == 2:
            owed = [points - min(owed) for points in owed]
        for payee, points in enumerate(owed):
            plays = [turn for turn in turns if turn.seat == payee and turn.stands] if points else []
            if plays:
                latest = next((turn for turn in reversed(plays) if turn.at <= at), plays[0])
                latest.bonus += points
                owed[payee] = 0


def _is_settled_later(state: GameState, at: int) -> bool:
    """Say whether a withdrawn play or a rack deduction follows entry `at`, before the next play."""
    for entry in (state.sheet[later] for later in range(at + 1, len(state.sheet))):
        if isinstance(entry.event, ev.Withdrawn):
            return True
        if not isinstance(entry.event, ev.Adjusted | ev.Passed):
            return False
        if is_adjustment(entry.event, "rack-left"):
            return True
    return False
