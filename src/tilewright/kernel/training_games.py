"""Plays the games that the network learns from, and adds up the gradient of what they show.

At some turns, eight of the best moves are each played on for two static plies, on the same draws.
The network's own forecast of where they lead is the target. No example is stored or used twice.
"""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import int16_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.evaluator import (
    EvaluatorWorkspace,
    count_unseen,
    describe_move,
)
from cython.cimports.tilewright.kernel.evaluator_model import CERTAIN, Rollout
from cython.cimports.tilewright.kernel.example_inputs import (
    add_example,
    add_next_play,
    start_group,
)
from cython.cimports.tilewright.kernel.model import PASS, POINT, Move
from cython.cimports.tilewright.kernel.movegen import (
    MoveGenTables,
    MoveGenWorkspace,
    find_moves,
    leave_values,
)
from cython.cimports.tilewright.kernel.network_gradient import add_gradient
from cython.cimports.tilewright.kernel.network_model import (
    TURN_VALUE,
    AfterMove,
    MadeMove,
    usual_scale,
)
from cython.cimports.tilewright.kernel.replies import find_replies
from cython.cimports.tilewright.kernel.rng import mix_bits, random_below
from cython.cimports.tilewright.kernel.rollout import (
    deal_racks,
    roll_out,
    rollout_final_lead,
    rollout_win_chance,
    set_up_candidate,
)
from cython.cimports.tilewright.kernel.shortlist import sort_shortlist
from cython.cimports.tilewright.kernel.span_board import copy_span_board
from cython.cimports.tilewright.kernel.span_model import SpanBoard
from cython.cimports.tilewright.kernel.static_game import advance_game, deal_game, init_game
from cython.cimports.tilewright.kernel.thread_state import CandidateBoard, StaticGame
from cython.cimports.tilewright.kernel.training_model import GROUP, LEADS, GroupBuilder, Learner

from tilewright.kernel.records import EvaluatorWeights, GameEndRules, TrainingTotals

LISTED = declare(cython.const[cython.int], 64)  # the moves that candidates are picked from
ROLLOUTS = declare(cython.const[cython.int], 4)  # for each candidate; luck outweighs all else
# These are percentages of turns.
ODD_MOVES = declare(cython.const[cython.uint], 20)  # a move other than the best is made
LEAVE_SHOWN = declare(cython.const[cython.uint], 35)  # as it is at the end of a rollout
MOVE_HIDDEN = declare(cython.const[cython.uint], 15)  # as it is in a position with no history
# By the size of the bag, the share that is learned from. Late turns decide the most games.
LEARNED_FROM = declare(cython.uint[21], [0] + [100] * 7 + [60] * 12 + [30])


@cython.cclass
class TrainingGames:
    """One thread's memory for training."""

    workspaces: list
    game: StaticGame
    empty: SpanBoard
    rng: uint64_t
    last: MadeMove
    listed: Move[64]
    before: CandidateBoard
    branches: CandidateBoard[8]
    rollout: Rollout
    builder: GroupBuilder
    learner: Learner

    def __init__(
        self,
        tables: MoveGenTables,
        end_rules: GameEndRules,
        leaves: cython.const[int16_t][::1],
        targets: EvaluatorWeights,
    ) -> None:
        """`targets` has the network that values the ends of the rollouts."""
        playing, rolling = MoveGenWorkspace(tables), MoveGenWorkspace(tables)
        evaluating = EvaluatorWorkspace(tables, targets)
        self.workspaces = [playing, rolling, evaluating, leaves]
        init_game(address(self.game), playing.movegen, end_rules)
        init_game(address(self.rollout.game), rolling.movegen, end_rules)
        self.game.leaves[0] = self.game.leaves[1] = leave_values(leaves)
        self.empty = self.before.board = playing.movegen.board
        for at in range(GROUP):
            self.branches[at].board = self.empty
        self.rollout.evaluator = address(evaluating.evaluator)
        self.rollout.before = address(self.before)

    def learn(
        self,
        weights: cython.const[cython.float][::1],
        transposed: cython.const[cython.float][::1],
        gradient: cython.float[::1],
        seed: uint64_t,
        deals: range,
    ) -> TrainingTotals:
        """Play these games, and add the gradient of their loss at `weights` to `gradient`."""
        learner, game = address(self.learner), address(self.game)
        learner.weights, learner.transposed = address(weights[0]), address(transposed[0])
        learner.gradient = address(gradient[0])
        memset(address(learner.totals), 0, sizeof(learner.totals))
        first: uint64_t = deals.start
        end: uint64_t = deals.stop
        number: uint64_t
        with cython.nogil:
            for number in range(first, end):
                deal_game(game, address(self.empty), seed, number)
                self.rng = mix_bits(game.rng)
                memset(address(self.last), 0, sizeof(MadeMove))
                while not game.over and game.front < game.back:
                    self._take_turn()
        totals = learner.totals
        return TrainingTotals(totals.groups, totals.loss, totals.errors, totals.static_errors)

    @cython.cfunc
    @cython.final
    @cython.nogil
    @cython.exceptval(check=False)
    def _take_turn(self) -> cython.void:
        game = address(self.game)
        is_lesson: cython.bint = self._happens(LEARNED_FROM[min(game.back - game.front, 20)])
        is_odd: cython.bint = self._happens(ODD_MOVES)
        shortlist = address(game.movegen.turn.shortlist)
        shortlist.moves, shortlist.capacity = self.listed, LISTED if is_lesson or is_odd else 1
        find_moves(game.movegen, False)
        sort_shortlist(shortlist)
        count: cython.int = shortlist.count
        count -= count > 1 and self.listed[count - 1].kind == PASS
        if is_lesson and count >= GROUP:
            self._choose_candidates(count)
            self._read_inputs()
            self._find_targets()
            add_gradient(address(self.learner), address(self.builder.group))
        game.move = self.listed[self._random_rank(count) if is_odd else 0]
        describe_move(address(self.last), game, address(game.movegen.board))
        advance_game(game)

    @cython.cfunc
    @cython.final
    @cython.nogil
    @cython.exceptval(check=False)
    def _choose_candidates(self, count: cython.int) -> cython.void:
        """Take the best move and seven others, and make the board after each."""
        movegen = self.game.movegen
        copy_span_board(address(self.before.board), address(movegen.board))
        self.before.grid = movegen.grid
        taken: uint64_t = 0
        rank: cython.int = 0
        at: cython.int
        for at in range(GROUP):
            while taken >> rank & 1:
                rank = self._random_rank(count)
            taken |= cast(uint64_t, 1) << rank
            self.branches[at].move = self.listed[rank]
            set_up_candidate(self.branches + at, address(self.before), self.rollout.game.movegen)

    @cython.cfunc
    @cython.final
    @cython.nogil
    @cython.exceptval(check=False)
    def _read_inputs(self) -> cython.void:
        game, builder = address(self.game), address(self.builder)
        equipment = game.movegen.turn.equipment
        after = declare(AfterMove)
        after.other = self.last
        count_unseen(address(after), game)
        if not self._happens(LEAVE_SHOWN):
            after.other.leave_known = False
            if self._happens(MOVE_HIDDEN):
                memset(address(after.other), 0, sizeof(MadeMove))
        start_group(builder, equipment, address(self.before.board), address(after))
        at: cython.int
        for at in range(GROUP):
            game.move = self.branches[at].move
            describe_move(address(after.own), game, address(self.before.board))
            add_example(builder, at, equipment, address(self.branches[at].board), address(after))
        # The leads are a scale apart, around the one that makes the game even after the best move.
        step: cython.int = usual_scale(after.bag) // POINT
        lead: cython.int = TURN_VALUE - self.listed[0].equity // POINT - step * LEADS // 2
        lead += random_below(address(self.rng), step)
        for at in range(LEADS):
            builder.group.leads[at] = lead + at * step

    @cython.cfunc
    @cython.final
    @cython.nogil
    @cython.exceptval(check=False)
    def _find_targets(self) -> cython.void:
        """Play each candidate on. The opponent keeps their true leave, and draws afresh."""
        rollout = address(self.rollout)
        start, dealt = declare(StaticGame), declare(StaticGame)
        _from_movers_side(address(start), address(self.game))
        start.movegen = rollout.game.movegen
        start.movegen.turn.shortlist.moves = address(rollout.game.move)
        chosen = declare(cython.int[GROUP])
        at: cython.int
        for at in range(GROUP):
            chosen[at] = at
        _number: cython.int
        for _number in range(ROLLOUTS):
            dealt = start
            dealt.rng = self.rng = mix_bits(self.rng + 1)
            deal_racks(address(dealt), self.last.leave, self.last.leave_size)
            self.rng = mix_bits(self.rng + 1)
            replied = find_replies(address(dealt), rollout.before, self.branches, chosen, GROUP)
            for at in range(GROUP):
                rollout.game = dealt
                roll_out(rollout, self.branches + at, replied, 2)
                self._add_outcome(at)

    @cython.cfunc
    @cython.final
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_outcome(self, at: cython.int) -> cython.void:
        rollout, builder = address(self.rollout), address(self.builder)
        example = address(builder.group.examples[at])
        weight: cython.float = 1.0 / ROLLOUTS
        example.spread += weight * (rollout_final_lead(rollout) * (1.0 / POINT) - example.score)
        index: cython.int
        for index in range(LEADS):
            win: cython.int = rollout_win_chance(rollout, builder.group.leads[index])
            example.wins[index] += weight * win / CERTAIN
        for index in range(2):
            example.next_scores[index] += weight * rollout.next_moves[index].move.score
            add_next_play(builder, at, index, address(rollout.next_moves[index]), weight)

    @cython.cfunc
    @cython.final
    @cython.nogil
    @cython.exceptval(check=False)
    def _happens(self, percentage: cython.uint) -> cython.bint:
        return random_below(address(self.rng), 100) < percentage

    @cython.cfunc
    @cython.final
    @cython.nogil
    @cython.exceptval(check=False)
    def _random_rank(self, count: cython.int) -> cython.int:
        """Pick a place in a list of moves, in its first eighth half of the time."""
        root: uint64_t = random_below(address(self.rng), 1024)
        return root * root * root * count >> 30


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _from_movers_side(start: pointer[StaticGame], game: pointer[StaticGame]) -> cython.void:
    """Copy a game with the player on turn in seat 0, no scores, and the other rack in the bag."""
    start[0] = game[0]
    start.seat = start.front = start.back = start.scores[0] = start.scores[1] = 0
    start.sizes[0], start.sizes[1] = game.sizes[game.seat], 0
    at: cython.int
    for at in range(game.sizes[game.seat]):
        start.racks[0][at] = game.racks[game.seat][at]
    for at in range(game.front, game.back):
        start.bag[start.back] = game.bag[at]
        start.back += 1
    for at in range(game.sizes[1 - game.seat]):
        start.bag[start.back] = game.racks[1 - game.seat][at]
        start.back += 1
