"""Plays candidate moves forward with static players, every candidate on the same draws."""

import cython
from cython import pointer
from cython.cimports.libc.math import exp
from cython.cimports.libc.stdint import int16_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.chance import random_below, scramble
from cython.cimports.tilewright.kernel.finder import (
    Kit,
    Workspace,
    find_moves,
    leave_values,
    place_play,
    read_grid,
    read_move,
)
from cython.cimports.tilewright.kernel.machine import is_set
from cython.cimports.tilewright.kernel.model import PLAY, POINT, RACK
from cython.cimports.tilewright.kernel.replies import find_replies, note_changes
from cython.cimports.tilewright.kernel.span_board import copy_span_board
from cython.cimports.tilewright.kernel.table import (
    add_to_rack,
    make_move,
    note_leave,
    open_table,
    play_on,
    present_rack,
    prospects,
    refill,
    subrack_for,
    take_turn,
)
from cython.cimports.tilewright.kernel.thread_state import Branch, Table

Outcome = cython.struct(
    win=cython.float, equity=cython.float, reply=cython.float, bingo=cython.float
)


@cython.cclass
class Rollouts:
    """One thread's simulation of a position. Seat 0 is the player on turn."""

    workspace: Workspace
    start: Table
    table: Table
    before: Branch
    branches: pointer[Branch]
    buffers: list
    wins: cython.const[cython.double][:, ::1]
    own_points: cython.bint

    def __init__(
        self,
        kit: Kit,
        ending: tuple,
        leaves: cython.const[int16_t][::1],
        wins: cython.const[cython.double][:, ::1],
        *,
        board: bytes,
        rack: bytes,
        unseen: bytes,
        lead: int,
        scoreless: int,
        own_points: bool,
        moves: list,
    ) -> None:
        """`wins` has the win model's weights for each size of the bag. With `own_points`, equity
        ignores the opponent's."""
        self.workspace, self.wins, self.own_points = Workspace(kit), wins, own_points
        finder, start = self.workspace.finder, cython.address(self.start)
        read_grid(cython.address(finder.grid), board)
        open_table(start, finder, ending)
        finder.turn.shortlist.moves = cython.address(self.table.move)
        start.leaves[0] = start.leaves[1] = leave_values(leaves)
        start.sizes[0], start.back = len(rack), len(unseen)
        memcpy(start.racks[0], cython.cast(cython.p_char, rack), start.sizes[0])
        memcpy(start.bag, cython.cast(cython.p_char, unseen), start.back)
        start.scores[0], start.scoreless = lead, scoreless
        room = bytearray(len(moves) * cython.sizeof(Branch))
        self.buffers = [leaves, room]
        self.branches = cython.cast(pointer[Branch], cython.cast(cython.p_char, room))
        before = cython.address(self.before)
        before.board, before.grid = finder.board, finder.grid
        at: cython.Py_ssize_t
        for at in range(len(moves)):
            branch = self.branches + at
            read_move(cython.address(branch.move), tuple(moves[at]))
            finder.board, finder.grid = before.board, before.grid
            if branch.move.kind == PLAY:
                place_play(finder, cython.address(branch.move))
            branch.board, branch.grid = finder.board, finder.grid
            note_changes(branch, cython.address(before.board))

    def play(
        self,
        chosen: cython.const[cython.int][::1],
        held: cython.const[uint8_t][:, ::1],
        odds: cython.const[uint32_t][::1],
        plies: cython.int,
        seed: uint64_t,
        first: uint64_t,
        outcomes: cython.float[:, :, ::1],
        halt: cython.const[uint8_t][::1],
    ) -> int:
        """Fill a row of `outcomes` for each iteration from `first` on, with each chosen candidate's
        win chance, equity, reply's score and whether that was a bingo. Return the rows done.

        The opponent starts with one row of the tiles in `held`, by the running totals in `odds`.
        """
        dealt = cython.declare(Table)
        row: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t
        with cython.nogil:
            while row < outcomes.shape[0]:
                dealt = self.start
                dealt.chance = scramble(scramble(seed) + first + row)
                pick = _pick(cython.address(dealt), cython.address(odds[0]), odds.shape[0])
                _deal(cython.address(dealt), cython.address(held[pick, 0]), held.shape[1])
                replied: cython.bint = plies > 0 and find_replies(
                    cython.address(dealt),
                    cython.address(self.before),
                    self.branches,
                    cython.address(chosen[0]),
                    chosen.shape[0],
                )
                for at in range(chosen.shape[0]):
                    if is_set(cython.address(halt[0])):
                        with cython.gil:
                            return row
                    self.table = dealt
                    outcome = cython.cast(pointer[Outcome], cython.address(outcomes[row, at, 0]))
                    self._roll_out(self.branches + chosen[at], replied, plies, outcome)
                row += 1
        return row

    def empty_bag(self, candidate: cython.int, theirs: bytes, bag: bytes) -> tuple:
        """Play a candidate, and static moves after it until the bag is empty. Seat 0 draws from
        the front. Return whether the game is over, who is on turn, seat 0's lead, the scoreless
        turns, the board and the two racks."""
        table = cython.address(self.table)
        table[0] = self.start
        table.sizes[1], table.back = len(theirs), len(bag)
        memcpy(table.racks[1], cython.cast(cython.p_char, theirs), table.sizes[1])
        memcpy(table.bag, cython.cast(cython.p_char, bag), table.back)
        with cython.nogil:
            _begin(table, self.branches + candidate)
            present_rack(table)
            while not table.over and table.front < table.back:
                take_turn(table)
        tiles = cython.cast(cython.p_char, table.finder.grid.tiles)
        board: bytes = tiles[: cython.sizeof(table.finder.grid.tiles)]
        racks = table.racks[0][: table.sizes[0]], table.racks[1][: table.sizes[1]]
        lead = table.scores[0] - table.scores[1]
        return bool(table.over), table.seat, lead, table.scoreless, board, racks

    @cython.cfunc
    @cython.final
    @cython.nogil
    @cython.exceptval(check=False)
    def _roll_out(
        self,
        branch: pointer[Branch],
        replied: cython.bint,
        plies: cython.int,
        outcome: pointer[Outcome],
    ) -> cython.void:
        table = cython.address(self.table)
        _begin(table, branch)
        outcome.reply = outcome.bingo = 0
        ply: cython.int = 0
        while ply < plies and not table.over:
            if ply:
                find_moves(table.finder, False)
            else:
                _reply(table, branch, replied)
                outcome.reply = table.move.score
                outcome.bingo = table.move.kind == PLAY and table.move.count == RACK
            note_leave(table)
            ply += 1
            if ply < plies:
                play_on(table)
            else:
                make_move(table)
        lead: cython.int = table.scores[0] - table.scores[1]
        own: cython.double = (
            0 if table.over else prospects(table, 0) / cython.cast(cython.double, POINT)
        )
        other: cython.double = (
            0 if table.over else prospects(table, 1) / cython.cast(cython.double, POINT)
        )
        outcome.equity = table.scores[0] - self.start.scores[0] + own
        if not self.own_points:
            outcome.equity -= table.scores[1] + other
        if table.over:
            outcome.win = 0.5 if not lead else 1.0 if lead > 0 else 0.0
            return
        weights = cython.address(self.wins[table.back - table.front, 0])
        if table.seat:
            against: cython.double = weights[0] + weights[2] * other + weights[3] * own
        else:
            against = -(weights[0] + weights[2] * own + weights[3] * other)
        outcome.win = 1 / (1 + exp(min(against - weights[1] * lead, 50)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _begin(table: pointer[Table], branch: pointer[Branch]) -> cython.void:
    table.move = branch.move
    table.move.subrack = subrack_for(table.racks[0], table.sizes[0], cython.address(table.move))
    note_leave(table)
    make_move(table)
    copy_span_board(cython.address(table.finder.board), cython.address(branch.board))
    table.finder.grid = branch.grid


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _reply(table: pointer[Table], branch: pointer[Branch], known: cython.bint) -> cython.void:
    if known:
        table.move = branch.reply
    else:
        present_rack(table)
        find_moves(table.finder, False)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pick(
    table: pointer[Table], odds: pointer[cython.const[uint32_t]], count: cython.int
) -> cython.int:
    drawn: uint32_t = random_below(cython.address(table.chance), odds[count - 1])
    low: cython.int = 0
    high: cython.int = count - 1
    while low < high:
        middle: cython.int = (low + high) // 2
        if odds[middle] > drawn:
            high = middle
        else:
            low = middle + 1
    return low


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _deal(
    table: pointer[Table], held: pointer[cython.const[uint8_t]], count: cython.int
) -> cython.void:
    """Give the opponent these tiles, shuffle the rest, and fill whatever the racks lack."""
    at: cython.int
    for at in range(count):
        place: cython.int = 0
        while table.bag[place] != held[at]:
            place += 1
        table.back -= 1
        table.bag[place] = table.bag[table.back]
        add_to_rack(table.racks[1], at, held[at])
    table.sizes[1] = count
    for at in range(1, table.back):
        place = random_below(cython.address(table.chance), at + 1)
        table.bag[at], table.bag[place] = table.bag[place], table.bag[at]
    refill(table, 1)
    refill(table, 0)
