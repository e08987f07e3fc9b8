"""Plays on from each candidate move of a simulation by static equity, all with the same draws."""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.math import exp
from cython.cimports.libc.stdint import int16_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.intrinsics import is_set
from cython.cimports.tilewright.kernel.model import PLAY, POINT, RACK
from cython.cimports.tilewright.kernel.movegen import (
    MoveGenTables,
    MoveGenWorkspace,
    find_moves,
    leave_values,
    place_play,
    read_grid,
    read_move,
)
from cython.cimports.tilewright.kernel.replies import find_replies, mark_changed_squares
from cython.cimports.tilewright.kernel.rng import mix_bits, random_below
from cython.cimports.tilewright.kernel.span_board import copy_span_board
from cython.cimports.tilewright.kernel.static_game import (
    add_to_rack,
    advance_game,
    init_game,
    load_rack,
    make_move,
    rack_value,
    record_leave_value,
    refill_rack,
    subrack_for,
    take_turn,
)
from cython.cimports.tilewright.kernel.thread_state import CandidateBoard, StaticGame

from tilewright.kernel.records import EmptyBagState, GameEndRules

RolloutOutcome = cython.struct(
    win=cython.float, equity=cython.float, reply=cython.float, bingo=cython.float
)


@cython.cclass
class Rollouts:
    """One thread's simulation of a position. Seat 0 is the player on turn."""

    workspace: MoveGenWorkspace
    start: StaticGame
    game: StaticGame
    before: CandidateBoard
    branches: pointer[CandidateBoard]
    buffers: list
    wins: cython.const[cython.double][:, ::1]
    own_points: cython.bint

    def __init__(
        self,
        tables: MoveGenTables,
        end_rules: GameEndRules,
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
        """Set up the position and the board after each of the candidate `moves`.

        `wins` has the win model's weights for each size of the bag. With `own_points`, equity
        ignores the opponent's points.
        """
        self.workspace, self.wins, self.own_points = MoveGenWorkspace(tables), wins, own_points
        movegen, start = self.workspace.movegen, address(self.start)
        read_grid(address(movegen.grid), board)
        init_game(start, movegen, end_rules)
        movegen.turn.shortlist.moves = address(self.game.move)
        start.leaves[0] = start.leaves[1] = leave_values(leaves)
        start.sizes[0], start.back = len(rack), len(unseen)
        memcpy(start.racks[0], cast(cython.p_char, rack), start.sizes[0])
        memcpy(start.bag, cast(cython.p_char, unseen), start.back)
        start.scores[0], start.scoreless = lead, scoreless
        buffer = bytearray(len(moves) * sizeof(CandidateBoard))
        self.buffers = [leaves, buffer]
        self.branches = cast(pointer[CandidateBoard], cast(cython.p_char, buffer))
        before = address(self.before)
        before.board, before.grid = movegen.board, movegen.grid
        at: cython.Py_ssize_t
        for at in range(len(moves)):
            branch = self.branches + at
            read_move(address(branch.move), moves[at])
            movegen.board, movegen.grid = before.board, before.grid
            if branch.move.kind == PLAY:
                place_play(movegen, address(branch.move))
            branch.board, branch.grid = movegen.board, movegen.grid
            mark_changed_squares(branch, address(before.board))

    def play(
        self,
        chosen: cython.const[cython.int][::1],
        opponent_tiles: cython.const[uint8_t][:, ::1],
        cumulative_odds: cython.const[uint32_t][::1],
        plies: cython.int,
        seed: uint64_t,
        first: uint64_t,
        outcomes: cython.float[:, :, ::1],
        halt: cython.const[uint8_t][::1],
    ) -> int:
        """Run a simulation iteration for each row of `outcomes`, and return how many finished.

        Iterations are numbered from `first`. A row gets each chosen candidate's win chance, equity,
        reply's score, and whether the reply was a bingo. The opponent starts each iteration with a
        row of `opponent_tiles`, picked by `cumulative_odds`. Setting `halt[0]` stops the work
        early.
        """
        dealt = declare(StaticGame)
        row: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t
        with cython.nogil:
            while row < outcomes.shape[0]:
                dealt = self.start
                dealt.rng = mix_bits(mix_bits(seed) + first + row)
                pick = _pick_weighted(
                    address(dealt), address(cumulative_odds[0]), cumulative_odds.shape[0]
                )
                _deal_racks(
                    address(dealt), address(opponent_tiles[pick, 0]), opponent_tiles.shape[1]
                )
                replied: cython.bint = plies > 0 and find_replies(
                    address(dealt),
                    address(self.before),
                    self.branches,
                    address(chosen[0]),
                    chosen.shape[0],
                )
                for at in range(chosen.shape[0]):
                    if is_set(address(halt[0])):
                        with cython.gil:
                            return row
                    self.game = dealt
                    outcome = cast(pointer[RolloutOutcome], address(outcomes[row, at, 0]))
                    self._roll_out(self.branches + chosen[at], replied, plies, outcome)
                row += 1
        return row

    def play_until_bag_is_empty(
        self, candidate: cython.int, theirs: bytes, bag: bytes
    ) -> EmptyBagState:
        """Play a candidate, and then static moves until the bag is empty.

        The opponent holds `theirs`, and seat 0 draws from the front of `bag`.
        """
        game = address(self.game)
        game[0] = self.start
        game.sizes[1], game.back = len(theirs), len(bag)
        memcpy(game.racks[1], cast(cython.p_char, theirs), game.sizes[1])
        memcpy(game.bag, cast(cython.p_char, bag), game.back)
        with cython.nogil:
            _start_rollout(game, self.branches + candidate)
            load_rack(game)
            while not game.over and game.front < game.back:
                take_turn(game)
        tiles = cast(cython.p_char, game.movegen.grid.tiles)
        board: bytes = tiles[: sizeof(game.movegen.grid.tiles)]
        racks = game.racks[0][: game.sizes[0]], game.racks[1][: game.sizes[1]]
        lead = game.scores[0] - game.scores[1]
        return EmptyBagState(bool(game.over), game.seat, lead, game.scoreless, board, racks)

    @cython.cfunc
    @cython.final
    @cython.nogil
    @cython.exceptval(check=False)
    def _roll_out(
        self,
        branch: pointer[CandidateBoard],
        replied: cython.bint,
        plies: cython.int,
        outcome: pointer[RolloutOutcome],
    ) -> cython.void:
        game = address(self.game)
        _start_rollout(game, branch)
        outcome.reply = outcome.bingo = 0
        ply: cython.int = 0
        while ply < plies and not game.over:
            if ply:
                find_moves(game.movegen, False)
            else:
                _choose_reply(game, branch, replied)
                outcome.reply = game.move.score
                outcome.bingo = game.move.kind == PLAY and game.move.count == RACK
            record_leave_value(game)
            ply += 1
            if ply < plies:
                advance_game(game)
            else:
                make_move(game)
        lead: cython.int = game.scores[0] - game.scores[1]
        own: cython.double = 0 if game.over else rack_value(game, 0) / cast(cython.double, POINT)
        other: cython.double = 0 if game.over else rack_value(game, 1) / cast(cython.double, POINT)
        outcome.equity = game.scores[0] - self.start.scores[0] + own
        if not self.own_points:
            outcome.equity -= game.scores[1] + other
        if game.over:
            outcome.win = 0.5 if not lead else 1.0 if lead > 0 else 0.0
            return
        weights = address(self.wins[game.back - game.front, 0])
        if game.seat:
            against: cython.double = weights[0] + weights[2] * other + weights[3] * own
        else:
            against = -(weights[0] + weights[2] * own + weights[3] * other)
        outcome.win = 1 / (1 + exp(min(against - weights[1] * lead, 50)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _start_rollout(game: pointer[StaticGame], branch: pointer[CandidateBoard]) -> cython.void:
    game.move = branch.move
    game.move.subrack = subrack_for(game.racks[0], game.sizes[0], address(game.move))
    record_leave_value(game)
    make_move(game)
    copy_span_board(address(game.movegen.board), address(branch.board))
    game.movegen.grid = branch.grid


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _choose_reply(
    game: pointer[StaticGame], branch: pointer[CandidateBoard], known: cython.bint
) -> cython.void:
    if known:
        game.move = branch.reply
    else:
        load_rack(game)
        find_moves(game.movegen, False)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pick_weighted(
    game: pointer[StaticGame], cumulative_odds: pointer[cython.const[uint32_t]], count: cython.int
) -> cython.int:
    drawn: uint32_t = random_below(address(game.rng), cumulative_odds[count - 1])
    low: cython.int = 0
    high: cython.int = count - 1
    while low < high:
        middle: cython.int = (low + high) // 2
        if cumulative_odds[middle] > drawn:
            high = middle
        else:
            low = middle + 1
    return low


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _deal_racks(
    game: pointer[StaticGame], opponent_tiles: pointer[cython.const[uint8_t]], count: cython.int
) -> cython.void:
    """Give the opponent these tiles, shuffle the other unseen tiles, and fill up both racks."""
    at: cython.int
    for at in range(count):
        place: cython.int = 0
        while game.bag[place] != opponent_tiles[at]:
            place += 1
        game.back -= 1
        game.bag[place] = game.bag[game.back]
        add_to_rack(game.racks[1], at, opponent_tiles[at])
    game.sizes[1] = count
    for at in range(1, game.back):
        place = random_below(address(game.rng), at + 1)
        game.bag[at], game.bag[place] = game.bag[place], game.bag[at]
    refill_rack(game, 1)
    refill_rack(game, 0)
