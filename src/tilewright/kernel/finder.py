"""The way into the move generators: picks span search where it applies, else the GADDAG."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import int16_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.equity import (
    offer_exchanges_and_pass,
    rank_subracks,
    value_subracks,
)
from cython.cimports.tilewright.kernel.gaddag import offer_every_play
from cython.cimports.tilewright.kernel.model import RACK, Block, Grid, Move
from cython.cimports.tilewright.kernel.shortlist import clear_shortlist, sort_shortlist
from cython.cimports.tilewright.kernel.span_board import place_on_span_board, set_up_span_board
from cython.cimports.tilewright.kernel.span_keys import hash_of_letter
from cython.cimports.tilewright.kernel.span_menu import write_menu
from cython.cimports.tilewright.kernel.span_search import offer_best_plays
from cython.cimports.tilewright.kernel.thread_state import Finder


@cython.cclass
class Kit:
    """A board, a tile set and a word list's tables, which any number of threads may share."""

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
        equipment = cython.address(self.equipment)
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
        equipment.graph = cython.address(graph[0])
        self.tables = [graph]

    def add_span_tables(
        self,
        *,
        shelves: cython.const[uint32_t][::1],
        sieve: cython.const[uint64_t][::1],
        buckets: cython.const[uint32_t][::1],
        slots: cython.const[uint8_t][::1],
        completions: cython.const[uint32_t][::1],
        blocks: cython.const[uint8_t][::1],
    ) -> None:
        spans = cython.address(self.equipment.spans)
        for letter in range(32):
            spans.letter_hash[letter] = hash_of_letter(letter)
        memcpy(spans.shelves, cython.address(shelves[0]), cython.sizeof(spans.shelves))
        spans.sieve, spans.buckets = cython.address(sieve[0]), cython.address(buckets[0])
        spans.slots, spans.completions = cython.address(slots[0]), cython.address(completions[0])
        spans.blocks = cython.cast(pointer[cython.const[Block]], cython.address(blocks[0]))
        spans.block_count = blocks.shape[0] // cython.sizeof(Block)
        self.tables += [sieve, buckets, slots, completions, blocks]
        self.equipment.has_spans = True


@cython.cclass
class Workspace:
    """Owns the memory of one thread's finder."""

    def __cinit__(self, kit: Kit) -> None:
        self.memory = calloc(1, cython.sizeof(Finder) + 64)
        if not self.memory:
            raise MemoryError
        on_cache_line: cython.size_t = cython.cast(cython.size_t, self.memory) // 64 * 64 + 64
        self.finder = cython.cast(pointer[Finder], on_cache_line)
        self.kit = kit
        self.finder.turn.equipment = cython.address(kit.equipment)

    def __dealloc__(self) -> None:
        free(self.memory)


def find(
    kit: Kit,
    leaves: cython.const[int16_t][::1],
    *,
    board: bytes,
    rack: bytes,
    bag: int,
    others_points: int,
    top: int,
    by_score: bool,
    exhaustive: bool,
    most_tiles: int = RACK,
) -> list:
    """The `top` best moves, or all if it is 0, as (kind, down, row, column, tiles, score, equity).

    `board` has SIDE rows of SIDE bytes, and `rack` is sorted. With fewer than a rack as
    `most_tiles` only such plays are listed, and with none only exchanges and the pass.
    """
    workspace = Workspace(kit)
    finder = workspace.finder
    read_grid(cython.address(finder.grid), board)
    turn = cython.address(finder.turn)
    for place, tile in enumerate(rack):
        turn.rack[place] = tile
    turn.size, turn.bag, turn.others_points = len(rack), bag, others_points
    turn.leaves = leave_values(leaves)
    turn.shortlist.by_score = by_score
    turn.size_limit = most_tiles + 1 if most_tiles < RACK else 0
    every_play: cython.bint = exhaustive or by_score or not top
    turn.shortlist.capacity = top or 4096
    while True:
        room = bytearray(turn.shortlist.capacity * cython.sizeof(Move))
        turn.shortlist.moves = cython.cast(pointer[Move], cython.cast(cython.p_char, room))
        with cython.nogil:
            rank_subracks(turn)
            set_up_board(finder)
            find_moves(finder, every_play)
            sort_shortlist(cython.address(turn.shortlist))
        if top or turn.shortlist.count < turn.shortlist.capacity:
            return [_unpack(turn.shortlist.moves + at) for at in range(turn.shortlist.count)]
        turn.shortlist.capacity = turn.shortlist.offered + 256


@cython.cfunc
@cython.exceptval(check=False)
def leave_values(leaves: cython.const[int16_t][::1]) -> pointer[cython.const[int16_t]]:
    """An empty table stands for a player who cares only for the score."""
    return cython.address(leaves[0]) if leaves.shape[0] else cython.NULL


@cython.cfunc
def read_grid(grid: pointer[Grid], board: bytes) -> cython.void:
    memcpy(grid.tiles, cython.cast(cython.p_char, board), cython.sizeof(grid.tiles))
    grid.count = len(board) - board.count(0)


@cython.cfunc
def read_move(move: pointer[Move], coded: tuple) -> cython.void:
    memset(move, 0, cython.sizeof(Move))
    move.kind, move.down, move.row, move.column, tiles, move.score, move.equity = coded
    move.count = len(tiles)
    for at in range(move.count):
        move.tiles[at] = tiles[at]


@cython.cfunc
def _unpack(move: pointer[Move]) -> tuple:
    tiles: bytes = move.tiles[: move.count]
    return move.kind, bool(move.down), move.row, move.column, tiles, move.score, move.equity


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_up_board(finder: pointer[Finder]) -> cython.void:
    """Prepare to search the tiles now in `finder.grid`."""
    if finder.turn.equipment.has_spans:
        set_up_span_board(
            cython.address(finder.board), finder.turn.equipment, cython.address(finder.grid)
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def place_play(finder: pointer[Finder], play: pointer[cython.const[Move]]) -> cython.void:
    row: cython.int = play.row
    column: cython.int = play.column
    placed: cython.int = 0
    while placed < play.count:
        empty: cython.bint = not finder.grid.tiles[row][column]
        finder.grid.tiles[row][column] |= play.tiles[placed] * empty
        placed += empty
        row += play.down
        column += 1 - play.down
    finder.grid.count += play.count
    if finder.turn.equipment.has_spans:
        place_on_span_board(cython.address(finder.board), finder.turn.equipment, play)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_moves(finder: pointer[Finder], exhaustive: cython.bint) -> cython.void:
    """Fill the turn's shortlist. Its subracks must have been ranked."""
    turn = cython.address(finder.turn)
    turn.opening = not finder.grid.count
    value_subracks(turn)
    clear_shortlist(cython.address(turn.shortlist))
    three_blanks: cython.bint = turn.size > 2 and not turn.rack[2]
    if turn.size_limit == 1:
        pass
    elif exhaustive or three_blanks or not turn.size or not turn.equipment.has_spans:
        offer_every_play(turn, cython.address(finder.grid))
    else:
        write_menu(cython.address(finder.search.menu), turn)
        offer_best_plays(cython.address(finder.search), cython.address(finder.board), turn)
    if turn.size_limit <= 1:
        offer_exchanges_and_pass(turn)
