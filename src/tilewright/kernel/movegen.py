"""The entry point of move generation. It uses `span_search` where it can, and else `gaddag`."""

import cython
from cython import address, cast, pointer, sizeof
from cython.cimports.libc.stdint import int16_t, uint8_t, uint32_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.equity import (
    offer_exchanges_and_pass,
    rank_subracks,
    value_subracks,
)
from cython.cimports.tilewright.kernel.gaddag import offer_every_play
from cython.cimports.tilewright.kernel.model import MAX_KINDS, RACK, Bucket, Grid, Move, RunInfo
from cython.cimports.tilewright.kernel.shortlist import clear_shortlist, sort_shortlist
from cython.cimports.tilewright.kernel.span_board import place_on_span_board, set_up_span_board
from cython.cimports.tilewright.kernel.span_keys import hash_of_letter, rank_mask_of
from cython.cimports.tilewright.kernel.span_model import MAX_BLANKS
from cython.cimports.tilewright.kernel.span_search import offer_best_plays
from cython.cimports.tilewright.kernel.span_subracks import build_subrack_table
from cython.cimports.tilewright.kernel.thread_state import MoveGen

from tilewright.kernel.records import EncodedMove


@cython.cclass
class MoveGenTables:
    """The board layout, tile set and word tables for move generation. Threads may share them."""

    def __init__(
        self,
        *,
        letter_premiums: tuple,
        word_premiums: tuple,
        start: tuple,
        symmetric: bool,
        points: tuple,
        counts: tuple,
        vowels: tuple,
        bingo_bonus: int,
        exchange_minimum: int,
        rank_steps: list,
        graph: cython.const[uint32_t][::1],
    ) -> None:
        equipment = address(self.equipment)
        equipment.rows, equipment.columns = len(word_premiums), len(word_premiums[0])
        equipment.start_row, equipment.start_column = start
        equipment.symmetric = symmetric
        for row in range(equipment.rows):
            for column in range(equipment.columns):
                equipment.letter_premium[row][column] = letter_premiums[row][column]
                equipment.word_premium[row][column] = word_premiums[row][column]
        equipment.kinds = len(points)
        for kind in range(equipment.kinds):
            equipment.points[kind], equipment.counts[kind] = points[kind], counts[kind]
            equipment.vowel[kind] = vowels[kind]
            equipment.rank_step[kind] = rank_steps[kind]
        equipment.bingo_bonus, equipment.exchange_minimum = bingo_bonus, exchange_minimum
        equipment.graph = address(graph[0])
        self.buffers = [graph]

    def add_span_tables(
        self,
        *,
        longest_word: int,
        bucket_ranges: cython.const[uint32_t][::1],
        stored_buckets: int,
        buckets: cython.const[uint32_t][::1],
        slots: cython.const[uint8_t][::1],
        completions: cython.const[uint32_t][::1],
        run_infos: cython.const[uint8_t][::1],
    ) -> None:
        spans = address(self.equipment.spans)
        for letter in range(MAX_KINDS):
            spans.letter_hash[letter] = hash_of_letter(letter)
        memcpy(spans.bucket_ranges, address(bucket_ranges[0]), sizeof(spans.bucket_ranges))
        spans.longest_word, spans.stored_buckets = longest_word, stored_buckets
        spans.buckets = cast(pointer[cython.const[Bucket]], address(buckets[0]))
        spans.slots, spans.completions = address(slots[0]), address(completions[0])
        spans.rank_mask = rank_mask_of(completions.shape[0])
        spans.run_infos = cast(pointer[cython.const[RunInfo]], address(run_infos[0]))
        spans.run_info_count = run_infos.shape[0] // sizeof(RunInfo)
        self.buffers += [buckets, slots, completions, run_infos]
        self.equipment.has_spans = True


@cython.cclass
class MoveGenWorkspace:
    """Owns the memory of one thread's move generator."""

    def __cinit__(self, tables: MoveGenTables) -> None:
        self.memory = calloc(1, sizeof(MoveGen) + 64)
        if not self.memory:
            raise MemoryError
        on_cache_line: cython.size_t = cast(cython.size_t, self.memory) // 64 * 64 + 64
        self.movegen = cast(pointer[MoveGen], on_cache_line)
        self.tables = tables
        self.movegen.turn.equipment = address(tables.equipment)

    def __dealloc__(self) -> None:
        free(self.memory)


def list_moves(
    tables: MoveGenTables,
    leaves: cython.const[int16_t][::1],
    *,
    board: bytes,
    rack: bytes,
    bag: int,
    others_points: int,
    top: int,
    by_score: bool,
    exhaustive: bool,
    max_tiles: int = RACK,
) -> list[EncodedMove]:
    """List the `top` best moves, best first, or every move if `top` is 0.

    `board` has MAX_SIDE rows of MAX_SIDE bytes, and `rack` is sorted. If `max_tiles` is less than a
    full rack, only plays of up to that many tiles are listed. If it is 0, only exchanges and the
    pass are.
    """
    workspace = MoveGenWorkspace(tables)
    movegen = workspace.movegen
    read_grid(address(movegen.grid), board)
    turn = address(movegen.turn)
    for place, tile in enumerate(rack):
        turn.rack[place] = tile
    turn.size, turn.bag, turn.others_points = len(rack), bag, others_points
    turn.leaves = leave_values(leaves)
    turn.shortlist.by_score = by_score
    turn.size_limit = max_tiles + 1 if max_tiles < RACK else 0
    every_play: cython.bint = exhaustive or by_score or not top
    turn.shortlist.capacity = top or 4096
    while True:
        buffer = bytearray(turn.shortlist.capacity * sizeof(Move))
        turn.shortlist.moves = cast(pointer[Move], cast(cython.p_char, buffer))
        with cython.nogil:
            rank_subracks(turn)
            set_up_board(movegen)
            find_moves(movegen, every_play)
            sort_shortlist(address(turn.shortlist))
        if top or turn.shortlist.count < turn.shortlist.capacity:
            return [_encode(turn.shortlist.moves + at) for at in range(turn.shortlist.count)]
        turn.shortlist.capacity = turn.shortlist.offered + 256


def leave_values(leaves: cython.const[int16_t][::1]) -> pointer[cython.const[int16_t]]:
    """Return a pointer to the leave values, or null if there are none, to rank by score alone."""
    return address(leaves[0]) if leaves.shape[0] else cython.NULL


def read_grid(grid: pointer[Grid], board: bytes) -> cython.void:
    memcpy(grid.tiles, cast(cython.p_char, board), sizeof(grid.tiles))
    grid.count = len(board) - board.count(0)


def read_move(move: pointer[Move], encoded: object) -> cython.void:
    memset(move, 0, sizeof(Move))
    move.kind, move.down, move.row, move.column, tiles, move.score, move.equity = encoded
    move.count = len(tiles)
    for at in range(move.count):
        move.tiles[at] = tiles[at]


@cython.cfunc
def _encode(move: pointer[Move]) -> object:
    tiles: bytes = move.tiles[: move.count]
    return EncodedMove(
        move.kind, bool(move.down), move.row, move.column, tiles, move.score, move.equity
    )


def set_up_board(movegen: pointer[MoveGen]) -> cython.void:
    """Prepare to search the position that is now in `movegen.grid`."""
    if movegen.turn.equipment.has_spans:
        set_up_span_board(address(movegen.board), movegen.turn.equipment, address(movegen.grid))


def place_play(movegen: pointer[MoveGen], play: pointer[cython.const[Move]]) -> cython.void:
    row: cython.int = play.row
    column: cython.int = play.column
    placed: cython.int = 0
    while placed < play.count:
        empty: cython.bint = not movegen.grid.tiles[row][column]
        movegen.grid.tiles[row][column] |= play.tiles[placed] * empty
        placed += empty
        row += play.down
        column += 1 - play.down
    movegen.grid.count += play.count
    if movegen.turn.equipment.has_spans:
        place_on_span_board(address(movegen.board), movegen.turn.equipment, play)


def find_moves(movegen: pointer[MoveGen], exhaustive: cython.bint) -> cython.void:
    """Find the best moves and store them in `turn.shortlist`. Call `rank_subracks` first."""
    turn = address(movegen.turn)
    turn.opening = not movegen.grid.count
    value_subracks(turn)
    clear_shortlist(address(turn.shortlist))
    many_blanks: cython.bint = turn.size > MAX_BLANKS and not turn.rack[MAX_BLANKS]
    if turn.size_limit == 1:
        pass
    elif exhaustive or many_blanks or not turn.size or not turn.equipment.has_spans:
        offer_every_play(turn, address(movegen.grid))
    else:
        build_subrack_table(address(movegen.search.subrack_table), turn)
        offer_best_plays(address(movegen.search), address(movegen.board), turn)
    if turn.size_limit <= 1:
        offer_exchanges_and_pass(turn)
