from collections import Counter
from random import Random

import pytest

from tilewright import Position, Rules
from tilewright.game.duplicate import DuplicateDeal, deal_duplicate, find_solo_winner, is_balanced
from tilewright.game.moves import Play

VOWELS = set("AEIOU")


def has(tiles, least):
    """By trying every way to count the blanks."""
    vowels, blanks = sum(tile in VOWELS for tile in tiles), tiles.count("?")
    return any(least <= vowels + n <= len(tiles) - least for n in range(blanks + 1))


@pytest.mark.parametrize("seed", range(25))
def test_a_deal_keeps_the_rules_of_the_rack_and_goes_on_while_it_can(engine, lexicon, seed):
    def top(board, rack):
        moves = (x.move for x in engine.moves(Position(board, (rack, ())), 3, sort="score"))
        return next((move for move in moves if isinstance(move, Play)), None)

    dealt = deal_duplicate(Rules(), lexicon, Random(seed), top)
    left, kept = Rules().tiles.full_bag(), Counter()
    for number, round in enumerate(dealt.rounds, 1):
        rack, pool = Counter(round.rack), tuple(left.elements())
        assert rack <= left and len(round.rack) == min(7, len(pool))
        assert has(round.rack, 2 if number <= 15 and has(pool, 2) else 1)
        assert round.redrawn or kept <= rack
        used = Counter("?" if tile.islower() else tile for tile in round.top.tiles)
        left, kept = left - used, rack - used
    last = tuple(left.elements())
    assert not has(last, 1) or top(dealt.boards[-1], last[:7]) is None
    assert DuplicateDeal.from_dict(dealt.to_dict()) == dealt


def test_a_blank_is_either_kind_but_not_both():
    racks = {"AEBC": True, "A?BC": True, "A?B": False, "??AB": True, "AEIO?": False}
    assert {rack: is_balanced(tuple(rack), 2, Rules().tiles) for rack in racks} == racks


def test_the_only_best_play_among_sixteen_earns_the_bonus():
    scores = dict.fromkeys(range(15), 20)
    assert [find_solo_winner(scores | more) for more in ({15: 30}, {0: 30}, {0: 30, 15: 30})] == [
        15,
        None,
        None,
    ]
