"""Grades each turn of a game."""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import Event

import xxhash

from tilewright import progress
from tilewright.engine.candidate_race import WIN_CHANCE_PER_POINT
from tilewright.engine.engine import Engine
from tilewright.engine.robot import challenge_gain
from tilewright.errors import InputError
from tilewright.files.disk import FilePath
from tilewright.files.exports import write_export
from tilewright.game.game import Game
from tilewright.game.moves import Pass
from tilewright.lexicon.lexicon import Lexicon
from tilewright.reviews.annotation import annotated_gcg
from tilewright.reviews.effort import ReviewEffort
from tilewright.reviews.flags import missed_bingo, record_flags
from tilewright.reviews.lexicon_fit import Fit, check_lexicon_fit
from tilewright.reviews.luck import measure_luck
from tilewright.reviews.models import EXACT, GradedGame, ReviewedTurn, TurnFlag
from tilewright.reviews.scheduler import SearchPoolProvider, grade_each
from tilewright.reviews.turn_context import TurnContext, turn_contexts
from tilewright.reviews.valuation import ERROR_OF_ROLLOUTS, value_moves
from tilewright.tiles.tileset import RACK_SIZE

MAX_TURNS = 1000
_OTHERS_SHOWN = 3


class Review(GradedGame):
    """A graded game, which can be written as a report or as an annotated record."""

    def write(self, file: FilePath) -> None:
        """Write a report if the name ends in .html, and otherwise annotated GCG.

        Anything that other programs will show differently from that GCG is logged as a warning.
        """
        if str(file).lower().endswith((".html", ".htm")):
            from tilewright.reviews.report import game_report  # Jinja is slow to import

            text, notices = game_report(self), list[str]()
        else:
            text, notices = annotated_gcg(self)
        write_export(file, text.encode(), "review")
        for notice in notices:
            logging.getLogger("tilewright").warning(f"{file}: {notice}")


def review(
    game: Game | FilePath,
    *,
    engine: Engine | None = None,
    seconds: float | None = None,
    iterations: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> Review:
    """Grade every turn, until `stop` is set.

    Each turn gets a fixed amount of work, so the same game always gets the same review. Give
    `seconds` a turn, or `iterations` for each candidate, in place of that.
    """
    game = game if isinstance(game, Game) else Game.read(game)
    effort = ReviewEffort.checked(seconds, iterations, threads, seed)
    return review_with(game, engine or Engine(), effort, stop)


def review_with(
    game: Game, engine: Engine, effort: ReviewEffort, stop: Event | None = None
) -> Review:
    fit = check_lexicon_fit(
        engine._lexicon_for(game.position()), game, chosen=engine._lexicon is not None
    )
    engine = pinned_engine(engine, game, fit)
    with progress.task("Reviewing", len(game.turns)) as advance:
        return grade_game(game, engine, fit, effort, stop or Event(), advance)


def pinned_engine(engine: Engine, game: Game, fit: Fit) -> Engine:
    """Return an engine whose word list and values cannot change in the middle of a review."""
    lexicon = engine._lexicon_for(game.position())
    return Engine(lexicon) if fit.foreign else engine._settled(lexicon, game.rules.tiles)


def grade_game(
    game: Game,
    engine: Engine,
    fit: Fit,
    effort: ReviewEffort,
    stop: Event,
    advance: Callable[[int], None],
) -> Review:
    moments = list(turn_contexts(game))
    if not moments:
        raise InputError("this game has no turns to review")
    if len(moments) > MAX_TURNS:
        raise InputError(f"a review takes at most {MAX_TURNS:,} turns")
    lexicon, started = engine._lexicon_for(game.position()), time.perf_counter()
    flags = _flags_by_turn(game, moments, lexicon, fit)

    def grade(at: int, crews: SearchPoolProvider) -> ReviewedTurn:
        moment = moments[at]
        bare = ReviewedTurn(
            at + 1, moment.turn, moment.phase, moment.partial_rack, tuple(flags[at])
        )
        try:
            if fit.foreign:
                raise InputError("the word list does not suit this game")
            own = replace(effort, seed=_seed_for(moment, effort.seed))
            if own.work and moment.phase == "endgame":  # a proof ends it early anyway
                own = own.second_look()
            one = _grade_turn(bare, moment, engine, own, crews)
            if (own.seconds or own.work) and not own.solving and _is_in_doubt(one):
                one = _grade_turn(bare, moment, engine, own.second_look(), crews)
            if fit.doubt:
                return replace(one, flags=bare.flags, luck=None, assumed_list=lexicon.name)
            return _with_cost_of_missed_challenge(one, moments[at - 1], engine)
        except InputError as error:
            if error.source:
                raise
            return replace(bare, why_not=error.cause)

    turns = grade_each(moments, grade, effort, stop, advance)
    return Review(
        game.players,
        _with_fair_luck(turns),
        lexicon.name,
        fit.doubt,
        game.warnings,
        time.perf_counter() - started,
        effort.seed,
        game._state,
        lexicon,
    )


def _seed_for(moment: TurnContext, seed: int) -> int:
    """Each position gets draws of its own, which stay the same if other turns are corrected."""
    position = moment.turn.position
    tiles = sorted(position.board.tiles.items()), position.rack
    return xxhash.xxh3_64_intdigest(ascii(tiles).encode(), seed)


def _is_in_doubt(one: ReviewedTurn) -> bool:
    if one.search == "endgame":
        return not one.proven
    is_unsolved = one.phase == "pre-endgame" and one.margin.win >= ERROR_OF_ROLLOUTS.win
    in_doubt = one.grade == "unsettled" or (is_unsolved and one.grade != "good")
    return in_doubt and not one.partial_rack


def _with_fair_luck(turns: list[ReviewedTurn]) -> tuple[ReviewedTurn, ...]:
    """Where a record seldom gives a player's rack, those that it gives are their bingos."""
    drawn = Counter(one.turn.player for one in turns if one.turn.position.bag)
    unknown = Counter(x.turn.player for x in turns if x.turn.position.bag and x.partial_rack)
    seldom = {seat for seat in drawn if 4 * unknown[seat] > drawn[seat]}
    return tuple(replace(one, luck=None) if one.turn.player in seldom else one for one in turns)


def _flags_by_turn(
    game: Game, moments: Sequence[TurnContext], lexicon: Lexicon, fit: Fit
) -> dict[int, list[TurnFlag]]:
    """A missed challenge goes with the next turn; with none, it counts only if the game ended."""
    flags: dict[int, list[TurnFlag]] = defaultdict(list)
    for at, moment in enumerate(moments):
        for flag in record_flags(moment, game, lexicon, fit):
            is_next = flag.player != moment.turn.player and at + 1 < len(moments)
            if is_next or flag.player == moment.turn.player or game.over:
                flags[at + is_next].append(flag)
    return flags


def _grade_turn(
    ungraded: ReviewedTurn,
    moment: TurnContext,
    engine: Engine,
    effort: ReviewEffort,
    crews: SearchPoolProvider,
) -> ReviewedTurn:
    turn = moment.turn
    if turn.move is None:
        raise InputError("the tiles that were exchanged are not known")
    if not turn.position.rack or (moment.partial_rack and not turn.position.bag):
        raise InputError("the rack is not known")
    bench = engine._context_for(turn.position)
    if len(turn.position.racks) == 2:
        bench.check_two_players("a search")
    [move] = bench.encode_added_moves([Pass() if turn.withdrawn else turn.move])
    with crews.open(bench, effort) as crew:
        leave = moment.last_leave
        luck = None if leave is None else measure_luck(bench, leave, crew, effort.seed)
        rating = value_moves(bench, [move], crew, effort)
    made = bench.decode(move).move
    rated = sorted(
        rating.moves,
        key=lambda x: (-(x.win or 0) - WIN_CHANCE_PER_POINT * x.equity, x.move != made),
    )
    played = next(one for one in rated if one.move == made)
    # What came off the board, or is no word of this list, cannot be held up as the best.
    unsound = turn.withdrawn or bench.is_phony(turn.move)
    best, *others = [one for one in rated if not (unsound and one.move == turn.move)] or [played]
    better = [one for one in rated[: rated.index(played)] if one.move != turn.move]
    bingos = [one for one in better if len(one.move.tiles) == RACK_SIZE and one.score]
    shown = [one for at, one in enumerate(others) if at < _OTHERS_SHOWN or one in bingos[:1]]
    return replace(
        ungraded,
        flags=(*ungraded.flags, *missed_bingo(moment, better)),
        search=rating.search,
        played=played,
        best=best,
        others=tuple(shown),
        margin=EXACT if best == played else rating.margin(best.move),
        proven=rating.proven,
        luck=luck,
    )


def _with_cost_of_missed_challenge(
    one: ReviewedTurn, before: TurnContext, engine: Engine
) -> ReviewedTurn:
    def costed(flag: TurnFlag) -> TurnFlag:
        if flag.kind != "missed-challenge" or flag.player != one.turn.player or one.partial_rack:
            return flag
        cost = challenge_gain(
            engine, one.turn.position, before.turn.position.board, before.turn.score
        )
        outcome = f"cost about {cost:.0f} points" if cost >= 1 else "cost nothing"
        return replace(flag, text=f"{flag.text}, which {outcome}")

    return replace(one, flags=tuple(map(costed, one.flags)))
