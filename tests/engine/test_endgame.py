import csv
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import permutations, product
from threading import Event

import numpy as np
import pytest
from helpers import DATA, HARD_ENDGAME, rigged, static_game
from hypothesis import given, settings
from hypothesis import strategies as st
from invented import invented_ending

from tilewright import Engine, InputError, Lexicon, Play, Position, Rules
from tilewright.engine import endgame, solver_pool
from tilewright.engine.draws import balanced_draws
from tilewright.engine.encoding import encode_rack
from tilewright.engine.endgame import EndgameSolver
from tilewright.engine.pre_endgame import PreEndgameSolver
from tilewright.engine.search_pool import SearchPool, WorkCountingPool
from tilewright.game.board import Board
from tilewright.game.state import without
from tilewright.tiles.layout import Square

with open(DATA / "endgames.tsv", encoding="utf-8") as file:
    ENDGAMES = list(csv.DictReader(file, delimiter="\t"))
SEEDS = st.integers(0, 10**6)


class BruteForce:
    """Every move and every pass, up to the real limit of scoreless turns, with no pruning."""

    def __init__(self, engine, rules):
        self.engine, self.rules, self.tiles = engine, rules, rules.tiles
        self.values = cache(self.values)
        self.moves = cache(self.moves)

    def moves(self, board, rack):
        found = self.engine.moves(Position(Board(self.rules, dict(board)), (rack, ())), None)
        return [one for one in found if one.move.kind != "exchange"]

    def values(self, board, mine, theirs, scoreless):
        return {
            one.move: one.score + self.after(one.move, board, mine, theirs, scoreless)
            for one in self.moves(board, mine)
        }

    def after(self, move, board, mine, theirs, scoreless, drawn=()):
        if isinstance(move, Play):
            kept = without(mine, map(self.tiles.alphabet.on_rack, move.tiles)) + drawn
            board, scoreless = board | frozenset(move.placed().items()), 0
            mine = self.tiles.alphabet.in_order(kept)
        else:
            scoreless += 1
        if not mine:
            return 2 * self.tiles.value(theirs)
        if scoreless == self.rules.scoreless_turns:
            return self.tiles.value(theirs) - self.tiles.value(mine)
        return -max(self.values(board, theirs, mine, scoreless).values())

    def of(self, position):
        board = frozenset(position.board.tiles.items())
        return self.values(board, position.rack, position.unseen, position.scoreless_turns)


def gain_of_line(position, line):
    """Replays a line, which must end the game with its last move."""
    board, tiles, scoreless = position.board, position.rules.tiles, position.scoreless_turns
    racks, gain = [position.rack, position.unseen], 0
    for turn, move in enumerate(line):
        assert all(racks) and scoreless < position.rules.scoreless_turns
        side, scoreless = turn % 2, scoreless + 1
        if isinstance(move, Play):
            used = tuple(map(tiles.alphabet.on_rack, move.tiles))
            assert not without(used, racks[side])
            gain += (-1) ** side * board.score(board.place(move))
            board, racks[side], scoreless = board.after(move), without(racks[side], used), 0
    assert not all(racks) or scoreless == position.rules.scoreless_turns
    return gain + (tiles.value(racks[1]) - tiles.value(racks[0])) * (1 if all(racks) else 2)


def check_against_brute_force(position, engine, top=3, **options):
    truth = BruteForce(engine, position.rules).of(position)
    added = random.Random(0).choice(list(truth))
    solved = engine.endgame(position, top=top, add=[added], seconds=600, **options)
    assert solved.proven and solved.value == max(truth.values())
    assert added in [one.move for one in solved]
    for one in solved:
        assert (one.proven, one.value) == (True, truth[one.move])
        assert gain_of_line(position, one.line) == one.value


@pytest.mark.slow
@given(SEEDS)
def test_invented_endgames_equal_brute_force(seed):
    chance = random.Random(seed)
    position, engine = invented_ending(chance, 5, [chance.randint(1, 3), chance.randint(1, 3)])
    check_against_brute_force(position, engine, threads=chance.choice([1, 3]))


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 4)
@given(SEEDS, st.sampled_from([(3, 1), (4, 1), (2, 4)]))
def test_a_long_rack_against_a_short_one_equals_brute_force(seed, sizes):
    """These are the racks for which lines and last tiles are bounded instead of being searched."""
    check_against_brute_force(*invented_ending(random.Random(seed), 4, sizes), top=10, threads=1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_bound_on_the_last_tiles_hides_the_best_way_to_play_them_out(seed):
    """The opponent is stuck with the Q, and each search asks for exactly the true value."""
    chance, rules, letters = random.Random(seed), Rules(scoreless_turns=2), "AEDG"
    words = {"".join(chance.choices(letters, k=chance.randint(2, 5))) for _ in range(25)}
    engine = Engine(Lexicon.from_words(words))
    corner = list(map(Square._make, product(range(5), repeat=2)))
    for _ in range(12):
        tiles = chance.sample("AAAEEEDDDGGG?", 9)
        rack = rules.tiles.alphabet.in_order(tiles[:3])
        placed = zip(chance.sample(corner, 6), "".join(tiles[3:]).replace("?", "a"), strict=True)
        position = Position(Board(rules, dict(placed)), (rack, ()))
        board = frozenset(position.board.tiles.items())
        value = max(BruteForce(engine, rules).values(board, ("Q",), rack, 0).values())
        context = engine._context_for(position)
        stuck = encode_rack(context.alphabet, "Q")
        ending = solver_pool.EndgamePosition(context.board, stuck, context.rack, 2, 2)
        with SearchPool(1, None, None) as pool:
            solvers = solver_pool.SolverPool(context, pool, 32, together=False)
            found = solvers.probe(ending, bytearray(1), solver_pool.FULL_DEPTH, value, value + 1)
        assert (found.value, found.proven) == (value, True)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 8)
@given(SEEDS)
def test_a_larger_table_and_a_pruned_word_list_change_no_value(seed):
    chance = random.Random(seed)
    position, engine = invented_ending(chance, 4, [4, 3])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(endgame, "_GROW_AFTER", 3)
        patch.setattr(endgame, "_PRUNE_AFTER", 6)
        check_against_brute_force(position, engine, threads=2, megabytes=32)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_small_real_endgames_equal_brute_force(engine, seed):
    game = static_game(engine, seed, until_bag=0)
    position, tiles = game.position(), game.rules.tiles
    mine, theirs = position.rack[-2:], position.unseen[-2:]
    held = position.board._tiles_played() + Counter(mine + theirs)
    counts = tuple(held[letter] for letter in tiles.alphabet.letters)
    rules = replace(game.rules, tiles=replace(tiles, counts=counts, blanks=held["?"]))
    position = Position(Board(rules, position.board.tiles), (mine, ()), scoreless_turns=seed + 2)
    check_against_brute_force(position, engine)


def test_an_endgame_may_start_on_an_empty_board():
    lexicon = Lexicon.from_words(["AB", "BA", "ABC", "CAB"])
    check_against_brute_force(rigged("ABCQQQQ", "ABVVVVV", bag="").position(), Engine(lexicon))


@pytest.mark.parametrize("row", ENDGAMES, ids=range(len(ENDGAMES)))
@pytest.mark.parametrize("prune_at_once", [False, True])
def test_real_endgames_have_their_known_values(engine, row, prune_at_once, monkeypatch):
    if prune_at_once:
        monkeypatch.setattr(endgame, "_PRUNE_AFTER", 1)
    position = Position.from_cgp(row["position"])
    solved = engine.endgame(position, top=1, seconds=600)
    assert (solved.value, solved.proven) == (int(row["value"]), True)
    assert gain_of_line(position, solved.line) == solved.value


def test_a_stuck_tile_does_not_take_millions_of_positions(engine):
    position = Position.from_cgp(
        "7A3V3/7LOOTINGS/2SEIGNEUR1G3/7Y7/1REQuITED2A1R1/4N6L1A1/R3H1DWAUMS1N1/I2KATION2O1C1/Z1"
        "P1I1MOY2OXO1/AWL1R6NUR1/1AE1E5FE1S1/JIBED5L4/1FE7I4/1E8P4/ADIEU10 ?CEHOTT/ 431/431 0"
    )
    solved = engine.endgame(position, top=1, seconds=600, threads=1)
    assert (solved.value, solved.proven) == (98, True) and solved.nodes < 200_000


@pytest.mark.parametrize("row", ENDGAMES[:4], ids=range(4))
def test_a_narrow_search_proves_only_what_is_true(engine, row):
    context, value = engine._context_for(Position.from_cgp(row["position"])), int(row["value"])
    ending = solver_pool.EndgamePosition(context.board, context.rack, context.unseen, 6, 6)
    with SearchPool(1, None, None) as pool:
        probe = partial(solver_pool.SolverPool(context, pool, 32, together=False).probe, ending)
        for guess, width in product(range(value - 12, value + 13, 4), (1, 8)):
            found = probe(bytearray(1), 0, guess - 1, guess, width=width)
            assert not found.proven or (found.value >= guess) == (value >= guess)
        assert abs(probe(bytearray(1), 0, -1000, 1000, width=8).value - value) <= 15


def test_lists_that_fill_their_memory_are_dropped_and_made_again(engine, monkeypatch):
    monkeypatch.setattr(solver_pool, "_FIRST_CACHE_BYTES", 2 * 2**20)
    row = ENDGAMES[-1]
    solved = engine.endgame(Position.from_cgp(row["position"]), top=1, seconds=600, threads=1)
    assert (solved.value, solved.proven) == (int(row["value"]), True)


def test_the_real_count_of_scoreless_turns_decides_whether_a_pass_ends_the_game():
    engine = Engine(Lexicon.from_words(["AB", "ABZ", "ZZZ"]))
    position = rigged("ABEEEEE", "ZQQQQQQ", bag="").position()
    early, late = (engine.endgame(replace(position, scoreless_turns=n)) for n in (1, 5))
    assert [move.kind for move in late.line] == ["pass"]
    assert [move.kind for move in early.line] == ["pass"] * 5
    swapped = replace(position, racks=(tuple("QQQQQQZ"), ()), scoreless_turns=4)
    assert gain_of_line(swapped, engine.endgame(swapped).line) == -early.value


@pytest.mark.parametrize("seconds", [0, 0.3])
def test_out_of_time_it_gives_estimates_in_order_of_their_values(engine, seconds):
    solved = engine.endgame(Position.from_cgp(HARD_ENDGAME), top=10, seconds=seconds)
    values = [one.value for one in solved]
    assert not solved.proven and values == sorted(values, reverse=True)
    assert solved.line[0] == solved[0].move


@pytest.mark.slow
def test_a_search_can_be_stopped_from_its_reports(engine):
    stop, depths = Event(), []

    def watch(found):
        depths.append(found.depth)
        if found.depth == 3:
            stop.set()

    solved = engine.endgame(Position.from_cgp(HARD_ENDGAME), seconds=600, watch=watch, stop=stop)
    assert (depths[:2], solved.depth, solved.proven) == ([1, 3], 3, False)


def brute_force_pre_endgame(engine, position, move):
    """By each order of the bag: static play until it is empty, and then the best."""
    rules, brute = position.rules, BruteForce(engine, position.rules)
    order = rules.tiles.alphabet.in_order

    def gain(board, mine, theirs, bag, scoreless, move, mover):
        used = tuple(map(rules.tiles.alphabet.on_rack, move.tiles))
        drawn = bag[: len(used)] if mover else bag[::-1][: len(used)]
        bag = bag[len(used) :] if mover else bag[: max(len(bag) - len(used), 0)]
        score = board.score(move) if used else 0
        if not bag or (not used and scoreless + 1 == rules.scoreless_turns):
            tiles = frozenset(board.tiles.items())
            return score + brute.after(move, tiles, mine, theirs, scoreless, drawn)
        board, scoreless = (board.after(move), 0) if used else (board, scoreless + 1)
        reply = engine.best(Position(board, (theirs, ()))).move
        mine = order(without(mine, used) + drawn)
        return score - gain(board, theirs, mine, bag, scoreless, reply, not mover)

    bags = Counter(permutations(position.unseen, position.bag))
    lead, turns = position.scores[0] - position.scores[1], position.scoreless_turns
    gains = {
        bag: gain(
            position.board,
            position.rack,
            order(without(position.unseen, bag)),
            bag,
            turns,
            move,
            True,
        )
        for bag in bags
    }
    wins = sum(n * ((lead + gains[b] > 0) + (lead + gains[b] >= 0)) / 2 for b, n in bags.items())
    return wins / bags.total(), sum(n * gains[bag] for bag, n in bags.items()) / bags.total()


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 4)
@given(SEEDS)
def test_invented_pre_endgames_equal_brute_force(seed):
    chance = random.Random(seed)
    position, engine = invented_ending(chance, 3, [7, 7, chance.randint(1, 3)], blanks=0.01)
    solved = engine.pre_endgame(position, candidates=5, seconds=600, seed=seed)
    for one in solved:
        win, equity = brute_force_pre_endgame(engine, position, one.move)
        assert (one.win, one.equity) == (
            pytest.approx(win, abs=1e-4),
            pytest.approx(equity, abs=0.01),
        )
        assert one.proven == (len(one.move.tiles) >= position.bag)
        assert sum(draw.chance for draw in one.draws) == pytest.approx(1)
    assert [one.win for one in solved] == sorted((one.win for one in solved), reverse=True)


def test_draws_are_weighted_by_how_many_of_each_tile_there_are():
    engine = Engine(Lexicon.from_words(["AB"]))
    position = rigged("ABEEEEE", "EEEEEEQ", bag="Q").position()
    [only] = engine.pre_endgame(replace(position, scores=(0, 20)), candidates=1)
    assert [(x.tiles, x.chance, x.result) for x in only.draws] == [
        ("E", 0.75, "win"),
        ("Q", 0.25, "loss"),
    ]
    assert (only.win, only.proven) == (0.75, True)
    [told] = engine.pre_endgame(replace(position, scores=(0, 20)).with_opponent("QQ"), candidates=1)
    assert told.win == 1


def test_too_many_draws_are_sampled_and_not_called_proven():
    engine = Engine(Lexicon.from_words(["AB"]))
    position = rigged("ABEEEEE", "CDFGHIJ", bag="KLMNOPQ", exchange_minimum=8).position()
    [only] = engine.pre_endgame(position, candidates=1, seconds=600, seed=1)
    assert (only.method, only.proven) == ("sampled", False)


@given(SEEDS, st.integers(1, 7))
def test_balanced_draws_put_each_tile_in_each_place_equally_often(seed, size):
    pool = bytes(range(7 + size))
    rows = balanced_draws(pool, size, 3 * len(pool), np.random.default_rng(seed))
    assert all(len(set(row)) == size for row in rows)
    assert all(sorted(place) == sorted(3 * pool) for place in rows.T)


@pytest.mark.slow
def test_with_time_enough_no_candidate_is_left_with_only_its_rollouts(engine):
    context = engine._context_for(static_game(engine, 1, until_bag=7).position())
    stop, methods = Event(), []

    def watch(found):
        methods.append({one.method for one in found})
        if "rollouts" not in methods[-1]:
            stop.set()

    with ThreadPoolExecutor(1) as executor, WorkCountingPool(executor, 1, 10, stop) as pool:
        moves = context.best_moves(400)[::20]
        PreEndgameSolver(context, pool, moves, 64, 1).solve(watch=watch)
    assert methods[0] == {"rollouts"} and stop.is_set()


def test_a_position_that_does_not_suit_says_what_to_use(engine):
    middle, late = (static_game(engine, 1, until_bag=n).position() for n in (40, 7))
    ending = Position.from_cgp(ENDGAMES[1]["position"])
    for search, position, advice in [
        (engine.endgame, middle, "Use `sim`"),
        (engine.endgame, late, "Use `pre-endgame`"),
        (engine.pre_endgame, middle, "Use `sim`"),
        (engine.pre_endgame, ending, "Use `endgame`"),
        (engine.endgame, replace(ending, racks=(ending.rack[:2], ())), "--rack"),
        (engine.endgame, replace(ending, scoreless_turns=6), "game is over"),
        (engine.endgame, replace(ending, racks=(ending.rack, (), ()), scores=(0, 0, 0)), "`moves`"),
    ]:
        with pytest.raises(InputError, match=advice):
            search(position)


def test_a_proof_comes_with_its_whole_line_even_if_stopped_at_once(engine):
    stop, position = Event(), Position.from_cgp(ENDGAMES[3]["position"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(endgame, "_SECONDS_FOR_LINES", 600)
        solved = engine.endgame(position, watch=lambda x: x.proven and stop.set(), stop=stop)
    assert solved[0].whole_line and gain_of_line(position, solved.line) == solved.value


@pytest.mark.slow
def test_a_whole_line_adds_up_to_its_value_even_in_an_estimate(engine):
    found = []
    for seed in range(12):
        position = static_game(engine, seed, until_bag=0).position()
        with SearchPool(1, None, None) as pool:
            solver = EndgameSolver(engine._context_for(position), pool, 32, 20_000)
            solved = solver.solve(3, others_until=0)
        found += ((one, position) for one in solved if one.whole_line)
    assert not all(one.proven for one, _ in found)
    assert all(gain_of_line(position, one.line) == one.value for one, position in found)
