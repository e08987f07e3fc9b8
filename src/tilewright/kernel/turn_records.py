"""Records every turn of static games, and turns the records into lines of CSV or into arrays."""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import int16_t, int64_t, uint8_t, uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.model import (
    EXCHANGE,
    MAX_KINDS,
    MAX_SIDE,
    PLAY,
    POINT,
    RACK,
    SUBRACKS,
)
from cython.cimports.tilewright.kernel.movegen import (
    MoveGenTables,
    MoveGenWorkspace,
    find_moves,
    leave_values,
)
from cython.cimports.tilewright.kernel.span_model import SpanBoard
from cython.cimports.tilewright.kernel.static_game import advance_game, deal_game, init_game
from cython.cimports.tilewright.kernel.thread_state import StaticGame
from cython.cimports.tilewright.kernel.turn_model import TurnRecord

from tilewright.kernel.records import GameEndRules, StaticGameResult

RECORD_FIELDS = [
    ("game", "i8"),
    *[(name, "i4") for name in ("turn", "score", "equity", "bag", "scoreless_turns")],
    *[(name, "i4", (2,)) for name in ("totals", "final_totals")],
    *[(name, "u1") for name in ("player", "kind", "row", "column", "down", "length")],
    ("word", "u1", (MAX_SIDE,)),
    ("subrack", "u1"),
    ("sizes", "u1", (2,)),
    ("racks", "u1", (2, RACK)),
]
CSV_HEADINGS = (
    b"game,turn,player,rack,move,score,kind,leave,equity,opponent_rack,bag,"
    b"total,opponent_total,final_total,opponent_final_total\n"
)
_USUAL_TURNS = 25
_LONGEST_LINE = declare(cython.int, 2048)  # 47 tiles of 34 bytes each, and the numbers


def record_turns(
    tables: MoveGenTables,
    end_rules: GameEndRules,
    leaves: cython.const[int16_t][::1],
    seed: uint64_t,
    deals: range,
) -> bytearray:
    """Play the games that `selfplay.play_games` would, and return a `TurnRecord` for each turn."""
    workspace = MoveGenWorkspace(tables)
    state = declare(StaticGame)
    game = address(state)
    init_game(game, workspace.movegen, end_rules)
    empty: SpanBoard = workspace.movegen.board
    game.leaves[0] = game.leaves[1] = leave_values(leaves)
    game.over = True
    dealt: uint64_t = deals.start
    end: uint64_t = deals.stop
    count: cython.Py_ssize_t = 0
    buffer = bytearray()
    while dealt < end or not game.over:
        buffer += bytes(_USUAL_TURNS * len(deals) * sizeof(TurnRecord))
        records = _records_in(buffer)
        room: cython.Py_ssize_t = len(buffer) // sizeof(TurnRecord)
        with cython.nogil:
            while count < room and (dealt < end or not game.over):
                if game.over:
                    deal_game(game, address(empty), seed, dealt)
                    dealt += 1
                find_moves(game.movegen, False)
                _record_turn(records + count, game, dealt)
                advance_game(game)
                count += 1
                if game.over:
                    _record_final_totals(records + count - game.turns, game)
    del buffer[count * sizeof(TurnRecord) :]
    return buffer


def game_results(buffer: bytearray) -> list[StaticGameResult]:
    """Return the result of each game in a buffer of records."""
    records = _records_in(buffer)
    count: cython.Py_ssize_t = len(buffer) // sizeof(TurnRecord)
    results = []
    for at in range(count):
        if at + 1 == count or records[at + 1].turn == 1:
            last = records + at
            first, second = last.final_totals[last.player], last.final_totals[1 - last.player]
            results.append(StaticGameResult(first, second, last.turn))
    return results


def format_csv(buffer: bytearray, spellings: dict[int, bytes]) -> bytearray:
    """Write a line under `CSV_HEADINGS` for each record. `spellings` has each tile, by its code."""
    spelled = declare(cython.p_char[256])
    for code, spelling in spellings.items():
        spelled[code] = spelling
    records = _records_in(buffer)
    count: cython.Py_ssize_t = len(buffer) // sizeof(TurnRecord)
    done: cython.Py_ssize_t = 0
    size: cython.Py_ssize_t = 0
    text = bytearray()
    while done < count:
        text += bytes(len(buffer) + _LONGEST_LINE)
        start: cython.p_char = text
        room: cython.Py_ssize_t = len(text) - _LONGEST_LINE
        with cython.nogil:
            while done < count and size <= room:
                size = _write_line(start + size, records + done, spelled) - start
                done += 1
    del text[size:]
    return text


def lay_out_tiles(
    buffer: bytearray,
    full_bag: bytes,
    boards: uint8_t[:, :, ::1],
    racks: uint8_t[:, ::1],
    leaves: uint8_t[:, ::1],
    opponent_racks: uint8_t[:, ::1],
    unseen: uint8_t[:, ::1],
) -> None:
    """Fill in each record's board and its counts of tiles. The arrays must start as zeros."""
    records = _records_in(buffer)
    in_set: cython.p_char = full_bag
    kinds: cython.int = len(full_bag)
    squares: cython.int = boards.shape[1] * boards.shape[2]
    unplayed = declare(uint8_t[MAX_KINDS])
    row: cython.Py_ssize_t
    at: cython.int
    with cython.nogil:
        for row in range(boards.shape[0]):
            record = records + row
            if record.turn == 1:
                memcpy(unplayed, in_set, kinds)
            else:
                memcpy(address(boards[row, 0, 0]), address(boards[row - 1, 0, 0]), squares)
                last = record - 1
                for at in range(last.length):
                    down: cython.int = at * last.down
                    boards[row, last.row + down, last.column + at - down] |= last.word[at]
            memcpy(address(unseen[row, 0]), unplayed, kinds)
            for at in range(record.sizes[0]):
                tile: cython.int = record.racks[0][at]
                used: cython.int = record.subrack >> at & 1
                racks[row, tile] += 1
                leaves[row, tile] += 1 - used
                unseen[row, tile] -= 1
                unplayed[tile] -= used if record.kind == PLAY else 0
            for at in range(record.sizes[1]):
                opponent_racks[row, record.racks[1][at]] += 1


@cython.cfunc
def _records_in(buffer: bytearray) -> pointer[TurnRecord]:
    return cast(pointer[TurnRecord], cast(cython.p_char, buffer))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _record_turn(
    record: pointer[TurnRecord], game: pointer[StaticGame], number: int64_t
) -> cython.void:
    """Fill in a record of zeros from `game.move`, which has been found but not yet made."""
    move = address(game.move)
    record.game, record.turn, record.player = number, game.turns + 1, game.seat
    record.bag, record.scoreless_turns = game.back - game.front, game.scoreless
    record.kind, record.subrack = move.kind, move.subrack
    record.score, record.equity = move.score, move.equity
    side: cython.int
    for side in range(2):
        seat: cython.int = game.seat ^ side
        record.totals[side], record.sizes[side] = game.scores[seat], game.sizes[seat]
        memcpy(record.racks[side], game.racks[seat], RACK)
    if move.kind != PLAY:
        return
    record.row, record.column, record.down = move.row, move.column, move.down
    row: cython.int = move.row
    column: cython.int = move.column
    placed: cython.int = 0
    while row < MAX_SIDE and column < MAX_SIDE:
        if not game.movegen.grid.tiles[row][column]:
            if placed == move.count:
                break
            record.word[record.length] = move.tiles[placed]
            placed += 1
        record.length += 1
        row += move.down
        column += 1 - move.down


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _record_final_totals(records: pointer[TurnRecord], game: pointer[StaticGame]) -> cython.void:
    at: cython.int
    for at in range(game.turns):
        records[at].final_totals[0] = game.scores[records[at].player]
        records[at].final_totals[1] = game.scores[1 - records[at].player]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_line(
    out: cython.p_char, record: pointer[TurnRecord], spelled: pointer[cython.p_char]
) -> cython.p_char:
    """Write a record as a line of CSV. Like each function below, this returns where it stopped."""
    out = _write_number(out, record.game, b",")
    out = _write_number(out, record.turn, b",")
    out = _write_number(out, record.player, b",")
    out = _write_text(_write_subrack(out, record, 0, SUBRACKS - 1, spelled), b",")
    out = _write_text(_write_move(out, record, spelled), b",")
    out = _write_number(out, record.score, b",")
    if record.kind == PLAY:
        out = _write_text(out, b"play,")
    elif record.kind == EXCHANGE:
        out = _write_text(out, b"exchange,")
    else:
        out = _write_text(out, b"pass,")
    out = _write_text(_write_subrack(out, record, 0, ~record.subrack, spelled), b",")
    if record.equity < 0:
        out = _write_text(out, b"-")
    hundredths: cython.int = max(record.equity, -record.equity)
    out = _write_number(out, hundredths // POINT, b".")
    out = _write_number(out, hundredths // 10 % 10, b"")
    out = _write_number(out, hundredths % 10, b",")
    out = _write_text(_write_subrack(out, record, 1, SUBRACKS - 1, spelled), b",")
    out = _write_number(out, record.bag, b",")
    out = _write_number(out, record.totals[0], b",")
    out = _write_number(out, record.totals[1], b",")
    out = _write_number(out, record.final_totals[0], b",")
    return _write_number(out, record.final_totals[1], b"\n")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_move(
    out: cython.p_char, record: pointer[TurnRecord], spelled: pointer[cython.p_char]
) -> cython.p_char:
    if record.kind != PLAY:
        return _write_subrack(_write_text(out, b"-"), record, 0, record.subrack, spelled)
    if not record.down:
        out = _write_number(out, record.row + 1, b"")
    out[0] = ord("A") + record.column
    out += 1
    if record.down:
        out = _write_number(out, record.row + 1, b"")
    out = _write_text(out, b" ")
    at: cython.int
    for at in range(record.length):
        if record.word[at]:
            out = _write_text(out, spelled[record.word[at]])
        else:
            out = _write_text(out, b".")
    return out


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_subrack(
    out: cython.p_char,
    record: pointer[TurnRecord],
    side: cython.int,
    subrack: cython.int,
    spelled: pointer[cython.p_char],
) -> cython.p_char:
    at: cython.int
    for at in range(record.sizes[side]):
        if subrack >> at & 1:
            out = _write_text(out, spelled[record.racks[side][at]])
    return out


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_number(out: cython.p_char, number: int64_t, ending: cython.p_char) -> cython.p_char:
    if number < 0:
        out, number = _write_text(out, b"-"), -number
    digits = declare(cython.char[20])
    count: cython.int = 0
    while number or not count:
        digits[count] = ord("0") + number % 10
        number //= 10
        count += 1
    while count:
        count -= 1
        out[0] = digits[count]
        out += 1
    return _write_text(out, ending)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _write_text(out: cython.p_char, text: cython.p_char) -> cython.p_char:
    while text[0]:
        out[0] = text[0]
        out, text = out + 1, text + 1
    return out
