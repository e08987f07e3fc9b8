"""The endgame's alpha-beta (principal variation) search.

Each value is flagged as proven if it depends on no estimate made at the depth limit. These changes
were measured, and each gains 3% at most: a history heuristic, looking children up in the table
first, and other aspiration windows, depth schedules and killer weights.
"""

import cython
from cython import address, declare, pointer
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.tilewright.kernel.endgame_board import undo_changes
from cython.cimports.tilewright.kernel.endgame_model import (
    BUSY_SLOTS,
    NO_GAIN,
    PROVEN,
    EndgameSearch,
    MoveOption,
    Placement,
    Ply,
    SearchValue,
    TableEntry,
    move_id,
)
from cython.cimports.tilewright.kernel.endgame_movegen import get_play_lists
from cython.cimports.tilewright.kernel.endgame_ordering import bring_best_forward, order_options
from cython.cimports.tilewright.kernel.endgame_plies import make_last_play, set_up_next_ply
from cython.cimports.tilewright.kernel.endgame_pruning import list_options
from cython.cimports.tilewright.kernel.endgame_refutations import (
    rank_by_replies,
    remember_refutation,
    try_known_refutations,
)
from cython.cimports.tilewright.kernel.intrinsics import (
    highest_bit,
    is_set,
    load_shared,
    prefetch,
    store_shared,
)
from cython.cimports.tilewright.kernel.rng import mix_bits
from cython.cimports.tilewright.kernel.transposition import (
    NO_BOUND,
    bucket_for,
    probe_table,
    store_entry,
)

FIRST_RANK = declare(cython.const[cython.int], 1 << 30)  # for the table's best move
LAST_RANK = declare(cython.const[cython.int], -(1 << 30))
KILLER_BONUS = declare(cython.const[cython.int], 20)  # for a move that refuted a sibling
SORTED_MOVES = declare(cython.const[cython.int], 12)  # later moves seldom cause a cut-off
SORTED_FOR_BEST = declare(cython.const[cython.int], 100)  # when the exact value is wanted
MAX_TILES_TO_FINISH = declare(cython.const[cython.int], 6)  # on both racks, to ignore the depth
MIN_TILES_TO_LOOK = declare(cython.const[cython.int], 4)  # the opponent's, to weigh their replies
LOOKS = declare(cython.const[cython.int], 24)  # the most moves whose replies are weighed
LOOKS_AT_HORIZON = declare(cython.const[cython.int], 3)
MIN_TILES_TO_SHARE = declare(cython.const[cython.int], 7)  # on both racks, for threads to split


def search_root(
    search: pointer[EndgameSearch], depth: cython.int, alpha: cython.int, beta: cython.int
) -> SearchValue:
    """Search the starting position, leaving out the excluded moves, and record its best move."""
    ply = address(search.plies[0])
    key: uint64_t = _key(ply) + search.excluded_count
    entry = probe_table(search, key)
    _fetch_lists(search, ply, ply.side)
    _fetch_lists(search, ply, 1 - ply.side)
    best: cython.int = NO_GAIN
    line: cython.int
    at: uint32_t
    ply.best = cython.NULL
    for line in range(search.board.line_count):
        for at in range(ply.my_lists[line].outs):
            play = search.lists.plays + ply.my_lists[line].first + at
            if play.gain > best and not _is_excluded(search, play):
                best, ply.best = play.gain, play
    list_options(search, ply, NO_GAIN)
    kept: cython.int = 0
    for at in range(ply.option_count):
        ply.options[kept] = ply.options[at]
        kept += not _is_excluded(search, ply.options[at].play)
    ply.option_count = kept
    search.stopped = search.lists.full
    if best >= beta or search.stopped:
        return SearchValue(best, True)
    order_options(search, ply, -NO_GAIN)
    for at in range(kept):
        if not ply.options[at].play:
            ply.options[at].rank = LAST_RANK  # so that a play is preferred to a pass of equal value
    result = _try_options(search, ply, entry.move, depth, alpha, beta, best)
    if not search.stopped and result.value > alpha and ply.best:
        entry.move, entry.work = move_id(ply.best), 31
        store_entry(search, key, address(entry))
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _search(
    search: pointer[EndgameSearch],
    ply: pointer[Ply],
    last: pointer[cython.const[Placement]],
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
) -> SearchValue:
    """Value the position after the `last` play, which is not yet on the board."""
    # 1. The transposition table's bounds may settle the position.
    key: uint64_t = _key(ply)
    entry = probe_table(search, key)
    if entry.lower > -NO_BOUND and entry.lower_depth >= depth and entry.lower >= beta:
        return SearchValue(entry.lower, entry.lower_depth == PROVEN)
    if entry.upper < NO_BOUND and entry.upper_depth >= depth and entry.upper <= alpha:
        return SearchValue(entry.upper, entry.upper_depth == PROVEN)
    if entry.lower == entry.upper and min(entry.lower_depth, entry.upper_depth) >= depth:
        return SearchValue(entry.lower, min(entry.lower_depth, entry.upper_depth) == PROVEN)

    # 2. Make the play, search the replies, and take it back.
    started: uint64_t = search.nodes
    search.nodes += 1
    change_count: cython.int = search.board.change_count
    make_last_play(search, ply, last)
    result = _explore(search, ply, entry.move, depth, alpha, beta)
    undo_changes(address(search.board), change_count)
    is_spent: cython.bint = (
        search.nodes >= search.node_limit or search.lists.steps >= search.step_limit
    )
    if search.lists.full or is_spent or is_set(search.halt):
        search.stopped = True

    # 3. Store the new bounds.
    if not search.stopped and -NO_BOUND < result.value < NO_BOUND:
        _update_entry(address(entry), result, depth, alpha, beta)
        if result.value > alpha and ply.best_id:
            entry.move = ply.best_id
        entry.work = max(entry.work, min(highest_bit(search.nodes - started) + 1, 30))
        store_entry(search, key, address(entry))
    return result


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _explore(
    search: pointer[EndgameSearch],
    ply: pointer[Ply],
    remembered: uint32_t,
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
) -> SearchValue:
    # 1. Going out is worth exactly its gain.
    ply.best_id, ply.option_count = 0, 0
    _fetch_lists(search, ply, ply.side)
    out: cython.int = NO_GAIN
    plays: cython.int = 0
    line: cython.int
    for line in range(search.board.line_count):
        out = max(out, ply.my_lists[line].best_out)
        plays += ply.my_lists[line].count
    if out >= beta:
        return SearchValue(out, True)
    if not plays:
        return _search_move(search, ply, cython.NULL, depth, alpha, beta)

    # 2. A play that refuted a position like this one will probably do so again.
    lower: cython.int = try_known_refutations(search, ply, beta)
    if lower >= beta:
        return SearchValue(lower, True)

    # 3. Drop the moves that provably cannot be good enough.
    _fetch_lists(search, ply, 1 - ply.side)
    best: cython.int = max(out, list_options(search, ply, max(alpha, out)))
    if not ply.option_count or search.lists.full:
        return SearchValue(best, True)

    # 4. Estimate the rest. At the horizon the estimate is the answer, unless the move is forced.
    if search.width:
        order_options(search, ply, -NO_GAIN)
        return _try_options(search, ply, remembered, depth, alpha, beta, best)
    if ply.mine.size + ply.theirs.size <= MAX_TILES_TO_FINISH:
        depth = PROVEN
    if ply.option_count > 1:
        estimate: cython.int = order_options(search, ply, beta if beta == alpha + 1 else -NO_GAIN)
        if estimate >= beta and not remembered and ply.theirs.size >= MIN_TILES_TO_LOOK:
            lower = rank_by_replies(search, ply, beta, LOOKS if depth else LOOKS_AT_HORIZON)
            if lower >= beta:
                return SearchValue(lower, True)
        if not depth:
            return SearchValue(max(best, estimate), False)
    else:
        depth += depth < PROVEN
    return _try_options(search, ply, remembered, depth, alpha, beta, best)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _try_options(
    search: pointer[EndgameSearch],
    ply: pointer[Ply],
    remembered: uint32_t,
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
    best: cython.int,
) -> SearchValue:
    options, count = ply.options, ply.option_count
    at: cython.int
    for at in range(count):
        play = options[at].play
        if move_id(play) == remembered:
            options[at].rank = FIRST_RANK
        elif play and play.signature == ply.killers[0]:
            options[at].rank += KILLER_BONUS
        elif play and play.signature == ply.killers[1]:
            options[at].rank += KILLER_BONUS // 2
    shared: cython.bint = (
        search.busy and depth > 1 and ply.mine.size + ply.theirs.size >= MIN_TILES_TO_SHARE
    )
    depth -= 0 < depth < PROVEN
    proven: cython.bint = True
    deferred: cython.int = 0  # moves put off as another thread had them; kept at the front
    turn: cython.int = 0
    searched: cython.int = 0
    while turn < count + deferred:
        if turn < min(count, SORTED_FOR_BEST if beta > alpha + 1 else SORTED_MOVES):
            bring_best_forward(options + turn, count - turn)
        option: MoveOption = options[turn if turn < count else turn - count]
        turn += 1
        floor: cython.int = max(alpha, best)
        if option.upper <= floor:
            best = max(best, option.upper)
            continue
        if 0 < search.width == searched:
            return SearchValue(best, False)
        searched += 1
        claim: uint64_t = 0
        if shared and 1 < turn <= count and option.play:
            claim = _key(ply) + option.play.signature
            if load_shared(search.busy + claim % BUSY_SLOTS) == claim:
                options[deferred] = option
                deferred += 1
                continue
            store_shared(search.busy + claim % BUSY_SLOTS, claim)
        if turn < count and options[turn].play:
            _prefetch_after(search, ply, options[turn].play)
        # The first move is expected to be best, so the others get a null-window search first.
        narrow: cython.bint = turn > 1 and floor + 1 < beta
        started: uint64_t = search.nodes
        result = _search_move(search, ply, option.play, depth, floor, floor + 1 if narrow else beta)
        if claim:
            store_shared(search.busy + claim % BUSY_SLOTS, 0)
        if narrow and floor < result.value < beta and not search.stopped:
            result = _search_move(search, ply, option.play, depth, floor, beta)
        if search.stopped:
            return SearchValue(best, False)
        if result.value >= option.upper and not result.proven:
            result.value = option.upper
        proven &= result.proven
        if result.value > best:
            best = result.value
            ply.best, ply.best_id = option.play, move_id(option.play)
        if best >= beta:
            if result.proven and search.nodes == started + 1:
                remember_refutation(ply, option.play)
            if option.play and option.play.signature != ply.killers[0]:
                ply.killers[0], ply.killers[1] = option.play.signature, ply.killers[0]
            return result
    return SearchValue(best, proven)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _search_move(
    search: pointer[EndgameSearch],
    ply: pointer[Ply],
    play: pointer[cython.const[Placement]],
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
) -> SearchValue:
    if not play and ply.passes_left == 1:
        return SearchValue(ply.mine.points - ply.theirs.points, True)
    set_up_next_ply(search, ply, play)
    gain: cython.int = play.gain if play else 0
    reply = _search(search, ply + 1, play, depth, gain - beta, gain - alpha)
    return SearchValue(gain - reply.value, reply.proven)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _prefetch_after(
    search: pointer[EndgameSearch], ply: pointer[Ply], play: pointer[cython.const[Placement]]
) -> cython.void:
    set_up_next_ply(search, ply, play)
    prefetch(bucket_for(search, _key(ply + 1)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _update_entry(
    entry: pointer[TableEntry],
    result: SearchValue,
    depth: cython.int,
    alpha: cython.int,
    beta: cython.int,
) -> cython.void:
    depth = PROVEN if result.proven else min(depth, PROVEN - 1)
    if result.value > alpha:
        entry.lower, entry.lower_depth = result.value, depth
        if entry.upper < result.value:
            entry.upper = NO_BOUND
    if result.value < beta:
        entry.upper, entry.upper_depth = result.value, depth
        if entry.lower > result.value:
            entry.lower = -NO_BOUND


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fetch_lists(
    search: pointer[EndgameSearch], ply: pointer[Ply], side: cython.int
) -> cython.void:
    lists, board = address(search.lists), address(search.board)
    if side == ply.side:
        ply.my_lists = get_play_lists(lists, board, address(ply.mine), side)
    else:
        ply.their_lists = get_play_lists(lists, board, address(ply.theirs), side)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _key(ply: pointer[Ply]) -> uint64_t:
    return mix_bits(ply.board_hash + 3 * ply.mine.hash + 5 * ply.theirs.hash + ply.passes_left)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_excluded(
    search: pointer[EndgameSearch], play: pointer[cython.const[Placement]]
) -> cython.bint:
    at: cython.int
    for at in range(search.excluded_count):
        if search.excluded[at] == (play.signature if play else 0):
            return True
    return False
