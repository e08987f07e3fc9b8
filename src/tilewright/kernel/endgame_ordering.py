"""Estimates endgame moves as a race to go out, using the plays that are on the board now.

The estimates decide which moves are searched first, and value positions at the depth limit. A
proven result never depends on them.
"""

import cython
from cython import address, declare, pointer
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.tilewright.kernel.endgame_board import mark_zone
from cython.cimports.tilewright.kernel.endgame_model import (
    NO_GAIN,
    EndgameRack,
    EndgameSearch,
    MoveOption,
    Placement,
    PlayList,
    Ply,
)

# These were fitted to minimise the positions searched in proving a set of endgames. The penalties
# are in points, and the bonuses in units of rank.
ONE_WAY_OUT_PENALTY = declare(cython.const[cython.int], 30)
PASS_PENALTY = declare(cython.const[cython.int], 10)
TILE_PLAYED_BONUS = declare(cython.const[cython.int], 12)
OUT_NEXT_TURN_BONUS = declare(cython.const[cython.int], 60)
TWO_WAYS_OUT_BONUS = declare(cython.const[cython.int], 40)
OUT_SOON_BONUS = declare(cython.const[cython.int], 40)  # for going out within two more turns

# For each subrack, the greatest gain from playing all or any of its tiles in 1, 2 or many turns.
RacePlans = cython.struct(
    all_in_one=cython.int[128],
    elsewhere=cython.int[128],  # like `all_in_one`, if the best play is blocked
    all_in_two=cython.int[128],
    any_in_one=cython.int[128],
    any_in_two=cython.int[128],
    any_in_many=cython.int[128],
    best_play=pointer[cython.const[Placement]][128],
)


def order_options(
    search: pointer[EndgameSearch], ply: pointer[Ply], enough: cython.int
) -> cython.int:
    """Rank a position's moves in the order to search them, and return the best estimated value.

    Among moves estimated to be worth at least `enough`, those that end the game soonest rank first,
    since their values are the quickest to prove.
    """
    mine, theirs = declare(RacePlans), declare(RacePlans)
    _make_plans(search, ply.my_lists, address(ply.mine), address(mine))
    _make_plans(search, ply.their_lists, address(ply.theirs), address(theirs))
    whole: cython.int = (1 << ply.mine.size) - 1
    full: cython.int = (1 << ply.theirs.size) - 1
    # Find the opponent's strongest reply, and what they would lose if it were blocked.
    zone = declare(uint32_t[52])
    blocking: cython.int = _best_reply(search, ply, address(theirs), zone)
    best: cython.int = NO_GAIN
    at: cython.int
    for at in range(ply.option_count):
        option = ply.options + at
        play = option.play
        leave: cython.int = whole ^ play.subrack if play else whole
        out_next: cython.int = mine.all_in_one[leave]
        if play and out_next > NO_GAIN:  # going out next turn may well be blocked
            out_next -= min(out_next - mine.elsewhere[leave], ONE_WAY_OUT_PENALTY)
        later: cython.int = mine.any_in_two[leave] - theirs.any_in_two[full]
        later = (later + mine.any_in_many[leave] - theirs.any_in_many[full]) // 2
        race: cython.int = max(mine.all_in_two[leave] - theirs.any_in_two[full], later)
        race = min(mine.any_in_one[leave] - theirs.all_in_two[full], race)
        race = max(out_next - theirs.any_in_one[full], race)
        if play:
            race += play.gain + (blocking if zone[play.line] & play.squares else 0)
        elif ply.passes_left == 1:
            race = option.upper
        else:
            race -= PASS_PENALTY
        race = min(race, option.upper)
        best = max(best, race)
        option.rank = 4 * min(race, enough) + race
        if play and enough < -NO_GAIN:
            option.rank += TILE_PLAYED_BONUS * play.size
            option.rank += OUT_NEXT_TURN_BONUS * (out_next > NO_GAIN)
            option.rank += TWO_WAYS_OUT_BONUS * (mine.elsewhere[leave] > NO_GAIN)
            option.rank += OUT_SOON_BONUS * (max(out_next, mine.all_in_two[leave]) > NO_GAIN)
    return best


def bring_best_forward(options: pointer[MoveOption], count: cython.int) -> cython.void:
    """Swap the move of highest rank with the first."""
    best: cython.int = 0
    rank: cython.int = options[0].rank
    at: cython.int
    for at in range(1, count):
        if options[at].rank > rank:
            best, rank = at, options[at].rank
    options[0], options[best] = options[best], options[0]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _make_plans(
    search: pointer[EndgameSearch],
    lists: pointer[cython.const[PlayList]],
    rack: pointer[EndgameRack],
    plans: pointer[RacePlans],
) -> cython.void:
    subracks: cython.int = 1 << rack.size
    single = address(plans.all_in_one[0])
    subrack: cython.int
    line: cython.int
    at: uint32_t
    for subrack in range(subracks):
        single[subrack] = plans.elsewhere[subrack] = NO_GAIN
    for line in range(search.board.line_count):
        for at in range(lists[line].first, lists[line].first + lists[line].count):
            play = search.lists.plays + at
            if play.gain <= plans.elsewhere[play.subrack]:
                continue
            if single[play.subrack] > NO_GAIN and not _overlap(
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
        in_two: cython.int = NO_GAIN
        other: cython.int = rest
        while other:
            gain: cython.int = single[subrack ^ other]
            one = max(one, gain)
            in_two = max(in_two, gain + single[other])
            two = max(two, gain + plans.any_in_one[other])
            many = max(many, gain + plans.any_in_many[other])
            other = other - 1 & rest
        plans.all_in_two[subrack] = in_two if in_two > NO_GAIN // 2 else NO_GAIN
        plans.any_in_one[subrack], plans.any_in_two[subrack] = one, two
        plans.any_in_many[subrack] = many


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _best_reply(
    search: pointer[EndgameSearch],
    ply: pointer[Ply],
    theirs: pointer[RacePlans],
    zone: pointer[uint32_t],
) -> cython.int:
    """Mark the squares that block the opponent's best play, and estimate what blocking gains."""
    full: cython.int = (1 << ply.theirs.size) - 1
    best: cython.int = 0
    subrack: cython.int
    line: cython.int
    at: uint32_t
    for subrack in range(1, full + 1):
        if not best or theirs.all_in_one[subrack] > theirs.all_in_one[best]:
            best = subrack
    if theirs.all_in_one[best] == NO_GAIN:
        for line in range(search.board.line_count):
            zone[line] = 0
        return 0
    mark_zone(address(search.board), theirs.best_play[best], zone)
    elsewhere: cython.int = 0
    for line in range(search.board.line_count):
        found = ply.their_lists + line
        if not zone[line]:
            elsewhere = max(elsewhere, found.best_other, found.best_out)
        elif max(found.best_other, found.best_out) > elsewhere:
            for at in range(found.first, found.first + found.count):
                if not search.lists.plays[at].squares & zone[line]:
                    elsewhere = max(elsewhere, search.lists.plays[at].gain)
    return (theirs.all_in_one[best] - elsewhere) * 3 // 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _overlap(
    search: pointer[EndgameSearch],
    one: pointer[cython.const[Placement]],
    other: pointer[cython.const[Placement]],
) -> cython.bint:
    """Say, roughly, whether two plays are in each other's way."""
    rows: cython.int = search.board.rows
    wide: uint32_t = one.squares | one.squares << 1 | one.squares >> 1
    if (one.line < rows) == (other.line < rows):
        return -1 <= one.line - other.line <= 1 and (wide & other.squares) != 0
    its_place: cython.int = other.line + 1 - (rows if other.line >= rows else 0)
    my_place: cython.int = one.line + 1 - (rows if one.line >= rows else 0)
    return wide >> its_place & 1 and (other.squares >> my_place - 1 & 7) != 0
