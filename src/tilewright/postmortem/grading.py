"""Grades each turn of a game, by valuing the move that was played beside the best in one search."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from threading import Event

from tilewright import progress
from tilewright.engine import champion
from tilewright.engine.candidates import choose_candidates
from tilewright.engine.crew import Crew, check_seconds, chosen_seed, thread_count
from tilewright.engine.encoding import Coded
from tilewright.engine.endgame import EndgameSolver
from tilewright.engine.engine import Engine
from tilewright.engine.inference import infer
from tilewright.engine.pre_endgame import PreEndgameSolver
from tilewright.engine.race import POINT_IN_WINS
from tilewright.engine.simulation import Simulator, usual_plies
from tilewright.engine.solvers import MEGABYTES
from tilewright.engine.workbench import Workbench
from tilewright.errors import InputError
from tilewright.files.fields import check_range
from tilewright.game.game import Game
from tilewright.game.moves import Pass
from tilewright.postmortem.flags import flags_of_record, is_the_games, missed_bingo
from tilewright.postmortem.luck import luck_of
from tilewright.postmortem.model import Flag, Review, Reviewed, Search, Valued
from tilewright.postmortem.record import Moment, moments_of

SECONDS_A_TURN = 1.0
MOST_TURNS = 1000
_NODES_AN_ITERATION = 200  # what an endgame gets when the work is fixed
_OTHERS_SHOWN = 3


@dataclass(frozen=True)
class Effort:
    """What each turn gets. With `iterations` and no `seconds`, the work is fixed."""

    seconds: float | None
    iterations: int | None
    threads: int
    seed: int
    megabytes: int = MEGABYTES

    @staticmethod
    def checked(
        seconds: float | None, iterations: int | None, threads: int | None, seed: int
    ) -> "Effort":
        check_seconds(seconds)
        check_range(1 if iterations is None else iterations, 1, 10**9, "iterations")
        seconds = SECONDS_A_TURN if seconds is None and iterations is None else seconds
        return Effort(seconds, iterations, thread_count(threads), seed)


def review(
    game: Game,
    *,
    engine: Engine | None = None,
    seconds: float | None = None,
    iterations: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
) -> Review:
    """Grade every turn. Each gets `seconds`, or else `iterations` for each candidate."""
    engine, effort = (
        engine or Engine(),
        Effort.checked(seconds, iterations, threads, chosen_seed(seed)),
    )
    lexicon = engine.lexicon_for(game.position())
    sure = is_the_games(lexicon, game, chosen=engine._lexicon is not None)
    with progress.task("Reviewing", len(game.turns)) as advance:
        return grade_game(game, engine, sure, effort, Event(), advance)


def grade_game(
    game: Game,
    engine: Engine,
    sure: bool,
    effort: Effort,
    stop: Event,
    advance: Callable[[int], None],
) -> Review:
    moments = list(moments_of(game))
    if not moments:
        raise InputError("this game has no turns to review")
    if len(moments) > MOST_TURNS:
        raise InputError(f"a review takes at most {MOST_TURNS:,} turns")
    lexicon, started = engine.lexicon_for(game.position()), time.perf_counter()
    flags: dict[int, list[Flag]] = defaultdict(list)
    for at, moment in enumerate(moments):
        for flag in flags_of_record(moment, game, lexicon, sure):
            is_next = flag.player != moment.turn.player and at + 1 < len(moments)
            if is_next or flag.player == moment.turn.player or game.over:
                flags[at + is_next].append(flag)
    turns = []
    for at, moment in enumerate(moments):
        ungraded = Reviewed(
            at + 1, moment.turn, moment.phase, moment.partial_rack, tuple(flags[at])
        )
        try:
            turns.append(
                _grade(
                    ungraded, moment, engine, replace(effort, seed=(effort.seed + at) % 2**64), stop
                )
            )
        except InputError as error:
            if error.source:
                raise
            turns.append(replace(ungraded, why_not=error.cause))
        advance(1)
    seconds = time.perf_counter() - started
    return Review(
        game.players,
        tuple(turns),
        lexicon.name,
        sure,
        game.warnings,
        seconds,
        effort.seed,
        game._state,
    )


def _grade(
    ungraded: Reviewed, moment: Moment, engine: Engine, effort: Effort, stop: Event
) -> Reviewed:
    turn = moment.turn
    if turn.move is None:
        raise InputError("the tiles that were exchanged are not known")
    if not turn.position.rack or (moment.partial_rack and not turn.position.bag):
        raise InputError("the rack is not known")
    bench = engine._bench(turn.position)
    if two_players := len(turn.position.racks) == 2:
        bench.check_two_players("a search")
    [move] = bench.added([Pass() if turn.withdrawn else turn.move])
    champion.prepare(bench)
    exact = effort.seconds is None and not turn.position.bag
    with Crew(1 if exact else effort.threads, effort.seconds, stop) as crew:
        leave = moment.last_leave
        luck = None if leave is None else luck_of(bench, leave, crew, effort.seed)
        search: Search = champion.suited_search(bench, crew) if two_players else "static"
        search = "sim" if search == "pre-endgame" and effort.seconds is None else search
        rated, proven = _rate(search, bench, move, crew, effort)
    wins_count = turn.position.rules.aim == "win"
    made = bench.candidate(move).move
    rated.sort(
        key=lambda x: (-wins_count * (x.win or 0) - POINT_IN_WINS * x.equity, x.move != made)
    )
    played = next(one for one in rated if one.move == made)
    # What came off the board, or is no word of this list, cannot be held up as the best.
    unsound = turn.withdrawn or any(f.kind in ("phony", "unlisted") for f in ungraded.flags)
    best, *others = [one for one in rated if not (unsound and one.move == turn.move)] or [played]
    better = [one for one in rated[: rated.index(played)] if one.move != turn.move]
    return replace(
        ungraded,
        flags=(*ungraded.flags, *missed_bingo(moment, better)),
        search=search,
        played=played,
        best=best if better or unsound else played,
        others=tuple(others[:_OTHERS_SHOWN]),
        proven=proven,
        luck=luck,
    )


def _rate(
    search: Search, bench: Workbench, move: Coded, crew: Crew, effort: Effort
) -> tuple[list[Valued], bool]:
    """The candidates with the move among them, and whether its value and the best are proven."""
    made = bench.candidate(move).move
    if search == "endgame":
        nodes = math.inf if effort.iterations is None else effort.iterations * _NODES_AN_ITERATION
        solved = EndgameSolver(bench, crew, effort.megabytes, nodes).solve(2, [move])
        return [
            Valued(x.move, x.score, x.leave, _result(bench.lead + x.value), x.value) for x in solved
        ], solved.proven and all(x.proven for x in solved if x.move == made)
    moves = choose_candidates(bench, champion.candidate_count(bench, crew), [move])
    if search == "static":
        return [
            Valued(x.move, x.score, x.leave, None, x.equity) for x in map(bench.candidate, moves)
        ], False
    rated: Sequence[champion.Rated]
    if search == "pre-endgame":
        rated = PreEndgameSolver(bench, crew, moves, effort.megabytes, effort.seed).solve([move])
    else:
        holdings = infer(bench, crew, effort.seed, crew.seconds * champion.INFERENCE_SHARE)
        rated = Simulator(
            bench, crew, moves, holdings, kept=[move], plies=usual_plies(bench), seed=effort.seed
        ).run(effort.iterations)
    return [Valued(x.move, x.score, x.leave, x.win, x.equity) for x in rated], False


def _result(lead: int) -> float:
    return 0.5 if not lead else float(lead > 0)
