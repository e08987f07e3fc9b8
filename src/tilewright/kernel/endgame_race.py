"""Estimates moves as a race to go out, with the plays that are on the board now. It only orders
the search and values its horizon: no proof rests on it."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.tilewright.kernel.endgame_board import mark_zone
from cython.cimports.tilewright.kernel.endgame_model import (
    NEVER,
    Placement,
    PlayList,
    Ply,
    Rack,
    Search,
)

# Fitted to the positions that a set of endgames takes to prove: in points, then in ranks.
ONE_WAY_OUT = cython.declare(cython.const[cython.int], 30)
PASSING = cython.declare(cython.const[cython.int], 10)
A_TILE_PLAYED = cython.declare(cython.const[cython.int], 24)
OUT_NEXT_TURN = cython.declare(cython.const[cython.int], 60)

# By subrack, the greatest gain: from playing all of it or any of it, in one turn, two, or many.
Plans = cython.struct(
    all_in_one=cython.int[128],
    elsewhere=cython.int[128],  # all in one, if the best way is blocked
    all_in_two=cython.int[128],
    any_in_one=cython.int[128],
    any_in_two=cython.int[128],
    any_in_many=cython.int[128],
    best_play=pointer[cython.const[Placement]][128],
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rank_options(search: pointer[Search], ply: pointer[Ply], enough: cython.int) -> cython.int:
    """Return the best estimate. Among moves that seem to be worth `enough`, those that end the
    game soonest rank first, since they take the least proving."""
    mine, theirs = cython.declare(Plans), cython.declare(Plans)
    _plan(search, ply.my_lists, cython.address(ply.mine), cython.address(mine))
    _plan(search, ply.their_lists, cython.address(ply.theirs), cython.address(theirs))
    whole: cython.int = (1 << ply.mine.size) - 1
    full: cython.int = (1 << ply.theirs.size) - 1
    # Their strongest reply, and what they would lose if it were blocked.
    zone = cython.declare(uint32_t[52])
    blocking: cython.int = _best_reply(search, ply, cython.address(theirs), zone)
    best: cython.int = NEVER
    at: cython.int
    for at in range(ply.option_count):
        option = ply.options + at
        play = option.play
        leave: cython.int = whole ^ play.subrack if play else whole
        out_next: cython.int = mine.all_in_one[leave]
        if play and out_next > NEVER:  # it may well be blocked
            out_next -= min(out_next - mine.elsewhere[leave], ONE_WAY_OUT)
        later: cython.int = mine.any_in_two[leave] - theirs.any_in_two[full]
        later = (later + mine.any_in_many[leave] - theirs.any_in_many[full]) // 2
        race: cython.int = max(mine.all_in_two[leave] - theirs.any_in_two[full], later)
        race = min(mine.any_in_one[leave] - theirs.all_in_two[full], race)
        race = max(out_next - theirs.any_in_one[full], race)
        if play:
            race += play.gain + (blocking if zone[play.lane] & play.squares else 0)
        elif ply.passes_left == 1:
            race = option.most
        else:
            race -= PASSING
        race = min(race, option.most)
        best = max(best, race)
        option.rank = 4 * min(race, enough) + race
        if play and enough < -NEVER:
            option.rank += A_TILE_PLAYED * play.size + OUT_NEXT_TURN * (out_next > NEVER)
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _plan(
    search: pointer[Search],
    lists: pointer[cython.const[PlayList]],
    rack: pointer[Rack],
    plans: pointer[Plans],
) -> cython.void:
    subracks: cython.int = 1 << rack.size
    single = cython.address(plans.all_in_one[0])
    subrack: cython.int
    lane: cython.int
    at: uint32_t
    for subrack in range(subracks):
        single[subrack] = plans.elsewhere[subrack] = NEVER
    for lane in range(search.board.lane_count):
        for at in range(lists[lane].first, lists[lane].first + lists[lane].count):
            play = search.lists.plays + at
            if play.gain <= plans.elsewhere[play.subrack]:
                continue
            if single[play.subrack] > NEVER and not _overlap(
                search, play, plans.best_play[play.subrack]
            ):
                plans.elsewhere[play.subrack] = min(play.gain, single[play.subrack])
            if play.gain > single[play.subrack]:
                single[play.subrack], plans.best_play[play.subrack] = play.gain, play
    twins: cython.int = 0
    for at in range(1, rack.size):
        twins |= (rack.tiles[at] == rack.tiles[at - 1]) << at
    plans.any_in_one[0] = plans.any_in_two[0] = plans.any_in_many[0] = 0
    for subrack in range(1, subracks):
        skipping: cython.int = subrack & twins & ~(subrack << 1)
        if skipping:  # lists name only the first of equal tiles
            same: cython.int = subrack - ((skipping & -skipping) >> 1)
            single[subrack], plans.best_play[subrack] = single[same], plans.best_play[same]
            plans.elsewhere[subrack] = plans.elsewhere[same]
        lowest: cython.int = subrack & -subrack
        rest: cython.int = subrack ^ lowest
        one: cython.int = max(plans.any_in_one[rest], single[subrack])
        two: cython.int = max(plans.any_in_two[rest], one)
        many: cython.int = max(plans.any_in_many[rest], one)
        both: cython.int = NEVER
        other: cython.int = rest
        while other:
            gain: cython.int = single[subrack ^ other]
            one = max(one, gain)
            both = max(both, gain + single[other])
            two = max(two, gain + plans.any_in_one[other])
            many = max(many, gain + plans.any_in_many[other])
            other = other - 1 & rest
        plans.all_in_two[subrack] = both if both > NEVER // 2 else NEVER
        plans.any_in_one[subrack], plans.any_in_two[subrack] = one, two
        plans.any_in_many[subrack] = many


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _best_reply(
    search: pointer[Search], ply: pointer[Ply], theirs: pointer[Plans], zone: pointer[uint32_t]
) -> cython.int:
    full: cython.int = (1 << ply.theirs.size) - 1
    best: cython.int = 0
    subrack: cython.int
    lane: cython.int
    at: uint32_t
    for subrack in range(1, full + 1):
        if not best or theirs.all_in_one[subrack] > theirs.all_in_one[best]:
            best = subrack
    if theirs.all_in_one[best] == NEVER:
        for lane in range(search.board.lane_count):
            zone[lane] = 0
        return 0
    mark_zone(cython.address(search.board), theirs.best_play[best], zone)
    elsewhere: cython.int = 0
    for lane in range(search.board.lane_count):
        found = ply.their_lists + lane
        if not zone[lane]:
            elsewhere = max(elsewhere, found.best_other, found.best_out)
        elif max(found.best_other, found.best_out) > elsewhere:
            for at in range(found.first, found.first + found.count):
                if not search.lists.plays[at].squares & zone[lane]:
                    elsewhere = max(elsewhere, search.lists.plays[at].gain)
    return (theirs.all_in_one[best] - elsewhere) * 3 // 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _overlap(
    search: pointer[Search],
    one: pointer[cython.const[Placement]],
    other: pointer[cython.const[Placement]],
) -> cython.bint:
    """Roughly, whether two plays are in each other's way."""
    rows: cython.int = search.board.rows
    wide: uint32_t = one.squares | one.squares << 1 | one.squares >> 1
    if (one.lane < rows) == (other.lane < rows):
        return -1 <= one.lane - other.lane <= 1 and (wide & other.squares) != 0
    its_place: cython.int = other.lane + 1 - (rows if other.lane >= rows else 0)
    my_place: cython.int = one.lane + 1 - (rows if one.lane >= rows else 0)
    return wide >> its_place & 1 and (other.squares >> my_place - 1 & 7) != 0
