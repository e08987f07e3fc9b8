"""Alpha-beta search of an endgame. Every value comes with whether it is proven: that is, whether
the bound that it gives holds without anything that was estimated at the horizon."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.tilewright.kernel.chance import scramble
from cython.cimports.tilewright.kernel.endgame_board import lay, take_back
from cython.cimports.tilewright.kernel.endgame_lists import lists_for
from cython.cimports.tilewright.kernel.endgame_model import (
    BUSY_SLOTS,
    NEVER,
    PROVEN,
    Memo,
    Option,
    Placement,
    Ply,
    Rack,
    Search,
    Verdict,
    short_name,
)
from cython.cimports.tilewright.kernel.endgame_options import list_options
from cython.cimports.tilewright.kernel.endgame_race import rank_options
from cython.cimports.tilewright.kernel.endgame_table import FARTHEST, bucket_for, recall, remember
from cython.cimports.tilewright.kernel.machine import (
    highest_bit,
    is_set,
    load_shared,
    prefetch,
    store_shared,
)

FIRST = cython.declare(cython.const[cython.int], 1 << 30)  # the rank of the remembered move
LAST = cython.declare(cython.const[cython.int], -(1 << 30))
KILLER = cython.declare(cython.const[cython.int], 20)  # added for refuting the move before
SORTED_MOVES = cython.declare(cython.const[cython.int], 12)  # if none of these cuts, few do
SHARED_TILES = cython.declare(cython.const[cython.int], 7)  # threads divide positions this large


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def search_root(
    search: pointer[Search], depth: cython.int, alpha: cython.int, beta: cython.int
) -> Verdict:
    """As any other position, but with a best move to name and perhaps some to leave out."""
    ply = cython.address(search.plies[0])
    key: uint64_t = _key(ply) + search.excluded_count
    memo = recall(search, key)
    _fetch_lists(search, ply, ply.side)
    _fetch_lists(search, ply, 1 - ply.side)
    best: cython.int = NEVER
    lane: cython.int
    at: uint32_t
    ply.best = cython.NULL
    for lane in range(search.board.lane_count):
        for at in range(ply.my_lists[lane].outs):
            play = search.lists.plays + ply.my_lists[lane].first + at
            if play.gain > best and not _is_excluded(search, play):
                best, ply.best = play.gain, play
    list_options(search, ply, NEVER)
    kept: cython.int = 0
    for at in range(ply.option_count):
        ply.options[kept] = ply.options[at]
        kept += not _is_excluded(search, ply.options[at].play)
    ply.option_count = kept
    search.stopped = search.lists.full
    if best >= beta or search.stopped:
        return Verdict(best, True)
    rank_options(search, ply, -NEVER)
    for at in range(kept):
        if not ply.options[at].play:
            ply.options[at].rank = LAST  # so that a play is preferred to a pass of equal value
    verdict = _try_options(search, ply, memo.move, depth, alpha, beta, best)
    if not search.stopped and verdict.value > alpha and ply.best:
        memo.move, memo.work = short_name(ply.best), 31
        remember(search, key, cython.address(memo))
    return verdict


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def describe_rack(search: pointer[Search], rack: pointer[Rack]) -> cython.void:
    packed: uint64_t = 1
    rack.points = rack.letters = 0
    at: cython.int
    for at in range(rack.size):
        packed = packed << 8 | rack.tiles[at]
        rack.points += search.board.equipment.points[rack.tiles[at]]
        rack.letters |= cython.cast(uint64_t, 1) << rack.tiles[at]
    if rack.letters & 1:
        rack.letters = ~cython.cast(uint64_t, 1)
    rack.hash = scramble(packed)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _search(
    search: pointer[Search],
    ply: pointer[Ply],
    last: pointer[cython.const[Placement]],
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
) -> Verdict:
    """Value the position after the `last` play, which is not yet on the board."""
    # 1. The table may know enough.
    key: uint64_t = _key(ply)
    memo = recall(search, key)
    if memo.least > -FARTHEST and memo.least_depth >= depth and memo.least >= beta:
        return Verdict(memo.least, memo.least_depth == PROVEN)
    if memo.most < FARTHEST and memo.most_depth >= depth and memo.most <= alpha:
        return Verdict(memo.most, memo.most_depth == PROVEN)
    if memo.least == memo.most and min(memo.least_depth, memo.most_depth) >= depth:
        return Verdict(memo.least, min(memo.least_depth, memo.most_depth) == PROVEN)

    # 2. Lay the play, search the replies, and take it back.
    started: uint64_t = search.nodes
    search.nodes += 1
    change_count: cython.int = search.board.change_count
    if last:
        letters = cython.declare(uint64_t[2])
        letters[ply.side], letters[1 - ply.side] = ply.mine.letters, ply.theirs.letters
        lay(cython.address(search.board), last, letters)
    verdict = _explore(search, ply, memo.move, depth, alpha, beta)
    take_back(cython.address(search.board), change_count)
    is_spent: cython.bint = (
        search.nodes >= search.node_limit or search.lists.steps >= search.step_limit
    )
    if search.lists.full or is_spent or is_set(search.halt):
        search.stopped = True

    # 3. Remember what was learned.
    if not search.stopped and -FARTHEST < verdict.value < FARTHEST:
        _learn(cython.address(memo), verdict, depth, alpha, beta)
        if verdict.value > alpha and ply.best_name:
            memo.move = ply.best_name
        memo.work = max(memo.work, min(highest_bit(search.nodes - started) + 1, 30))
        remember(search, key, cython.address(memo))
    return verdict


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _explore(
    search: pointer[Search],
    ply: pointer[Ply],
    remembered: uint32_t,
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
) -> Verdict:
    # 1. Going out is worth exactly its gain.
    ply.best_name = 0
    _fetch_lists(search, ply, ply.side)
    out: cython.int = NEVER
    lane: cython.int
    for lane in range(search.board.lane_count):
        out = max(out, ply.my_lists[lane].best_out)
    if out >= beta:
        return Verdict(out, True)

    # 2. Drop the moves that the opponent's going out refutes.
    _fetch_lists(search, ply, 1 - ply.side)
    best: cython.int = max(out, list_options(search, ply, max(alpha, out)))
    if not ply.option_count or search.lists.full:
        return Verdict(best, True)

    # 3. Estimate the rest. At the horizon that is the answer, unless there is only one.
    if ply.option_count > 1:
        estimate: cython.int = rank_options(search, ply, beta if beta == alpha + 1 else -NEVER)
        if not depth:
            return Verdict(max(best, estimate), False)
    else:
        depth += depth < PROVEN
    return _try_options(search, ply, remembered, depth, alpha, beta, best)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _try_options(
    search: pointer[Search],
    ply: pointer[Ply],
    remembered: uint32_t,
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
    best: cython.int,
) -> Verdict:
    options, count = ply.options, ply.option_count
    at: cython.int
    for at in range(count):
        play = options[at].play
        if short_name(play) == remembered:
            options[at].rank = FIRST
        elif play and play.signature == ply.killers[0]:
            options[at].rank += KILLER
        elif play and play.signature == ply.killers[1]:
            options[at].rank += KILLER // 2
    ply[1].options = options + count
    shared: cython.bint = (
        search.busy and depth > 1 and ply.mine.size + ply.theirs.size >= SHARED_TILES
    )
    depth -= depth < PROVEN
    proven: cython.bint = True
    put_off: cython.int = 0  # moves that another thread was on gather at the front
    turn: cython.int = 0
    while turn < count + put_off:
        if turn < min(count, SORTED_MOVES) or (turn < count and beta > alpha + 1):
            _bring_best_forward(options + turn, count - turn)
        option: Option = options[turn if turn < count else turn - count]
        turn += 1
        floor: cython.int = max(alpha, best)
        if option.most <= floor:
            best = max(best, option.most)
            continue
        claim: uint64_t = 0
        if shared and 1 < turn <= count and option.play:
            claim = _key(ply) + option.play.signature
            if load_shared(search.busy + claim % BUSY_SLOTS) == claim:
                options[put_off] = option
                put_off += 1
                continue
            store_shared(search.busy + claim % BUSY_SLOTS, claim)
        if turn < count and options[turn].play:
            _prefetch_after(search, ply, options[turn].play)
        # Only the first move is expected to be best: the others are first asked if they beat it.
        narrow: cython.bint = turn > 1 and floor + 1 < beta
        verdict = _try(search, ply, option.play, depth, floor, floor + 1 if narrow else beta)
        if claim:
            store_shared(search.busy + claim % BUSY_SLOTS, 0)
        if narrow and floor < verdict.value < beta and not search.stopped:
            verdict = _try(search, ply, option.play, depth, floor, beta)
        if search.stopped:
            return Verdict(best, False)
        if verdict.value >= option.most and not verdict.proven:
            verdict.value = option.most
        proven &= verdict.proven
        if verdict.value > best:
            best = verdict.value
            ply.best, ply.best_name = option.play, short_name(option.play)
        if best >= beta:
            if option.play and option.play.signature != ply.killers[0]:
                ply.killers[0], ply.killers[1] = option.play.signature, ply.killers[0]
            return verdict
    return Verdict(best, proven)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _try(
    search: pointer[Search],
    ply: pointer[Ply],
    play: pointer[cython.const[Placement]],
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
) -> Verdict:
    if not play and ply.passes_left == 1:
        return Verdict(ply.mine.points - ply.theirs.points, True)
    _follow(search, ply, play)
    gain: cython.int = play.gain if play else 0
    reply = _search(search, ply + 1, play, depth, gain - beta, gain - alpha)
    return Verdict(gain - reply.value, reply.proven)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _follow(
    search: pointer[Search], ply: pointer[Ply], play: pointer[cython.const[Placement]]
) -> cython.void:
    """Set up the next ply. With two passes or more to go, their number changes no value: a
    player who passes when the other would pass back may as well end the game there."""
    after = ply + 1
    after.mine, after.side = ply.theirs, 1 - ply.side
    if not play:
        after.theirs, after.board_hash = ply.mine, ply.board_hash
        after.passes_left = min(ply.passes_left - 1, 2)
        return
    after.board_hash, after.passes_left = ply.board_hash + play.signature, 2
    kept: cython.int = 0
    at: cython.int
    for at in range(ply.mine.size):
        after.theirs.tiles[kept] = ply.mine.tiles[at]
        kept += ~play.subrack >> at & 1
    after.theirs.size = kept
    describe_rack(search, cython.address(after.theirs))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _prefetch_after(
    search: pointer[Search], ply: pointer[Ply], play: pointer[cython.const[Placement]]
) -> cython.void:
    _follow(search, ply, play)
    prefetch(bucket_for(search, _key(ply + 1)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _learn(
    memo: pointer[Memo], verdict: Verdict, depth: cython.int, alpha: cython.int, beta: cython.int
) -> cython.void:
    depth = PROVEN if verdict.proven else min(depth, PROVEN - 1)
    if verdict.value > alpha:
        memo.least, memo.least_depth = verdict.value, depth
        if memo.most < verdict.value:
            memo.most = FARTHEST
    if verdict.value < beta:
        memo.most, memo.most_depth = verdict.value, depth
        if memo.least > verdict.value:
            memo.least = -FARTHEST


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fetch_lists(search: pointer[Search], ply: pointer[Ply], side: cython.int) -> cython.void:
    lists, board = cython.address(search.lists), cython.address(search.board)
    if side == ply.side:
        ply.my_lists = lists_for(lists, board, cython.address(ply.mine), side)
    else:
        ply.their_lists = lists_for(lists, board, cython.address(ply.theirs), side)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bring_best_forward(options: pointer[Option], count: cython.int) -> cython.void:
    best: cython.int = 0
    rank: cython.int = options[0].rank
    at: cython.int
    for at in range(1, count):
        if options[at].rank > rank:
            best, rank = at, options[at].rank
    options[0], options[best] = options[best], options[0]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _key(ply: pointer[Ply]) -> uint64_t:
    return scramble(ply.board_hash + 3 * ply.mine.hash + 5 * ply.theirs.hash + ply.passes_left)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_excluded(search: pointer[Search], play: pointer[cython.const[Placement]]) -> cython.bint:
    at: cython.int
    for at in range(search.excluded_count):
        if search.excluded[at] == (play.signature if play else 0):
            return True
    return False
