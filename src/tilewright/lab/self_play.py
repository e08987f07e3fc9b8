"""Plays the static robot against itself, for the games' totals."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from threading import Event

from tilewright.engine.engine import Engine
from tilewright.engine.leaves import Leaves
from tilewright.files.disk import FilePath
from tilewright.files.documents import check_range
from tilewright.game.rules import Rules
from tilewright.kernel.records import StaticGameResult
from tilewright.kernel.selfplay import play_games
from tilewright.lab.game_setup import MAX_GAMES, GameSetup
from tilewright.lab.long_runs import Checkpoint, add_up, open_workers


@dataclass(frozen=True)
class SelfPlay:
    """The totals of a run of self-play."""

    games: int
    turns: int
    seconds: float
    mean_score: float
    first_player_win_rate: float
    seed: int


def selfplay(
    games: int,
    *,
    engine: Engine | None = None,
    rules: Rules | FilePath | None = None,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    resume: bool = False,
) -> SelfPlay:
    """Play the static robot against itself. With a seed, the result is the same on any machine."""
    check_range(games, 1, MAX_GAMES, "games")
    engine = engine or Engine()
    setup = GameSetup.open(engine, rules)
    leaves = setup.leaves(engine)
    description = "selfplay", games, setup.fingerprint(leaves)
    with (
        open_workers(threads, scheduler) as workers,
        Checkpoint(description, seed, resume=resume) as checkpoint,
    ):
        work = partial(_play, setup, leaves, checkpoint.seed)
        setup.build_tables(workers)
        size = setup.games_per_batch
        totals, seconds = add_up(workers, checkpoint, work, games, size, Counter[str].copy)
    mean, win_rate = totals["points"] / (2 * games), totals["half_wins"] / (2 * games)
    return SelfPlay(games, totals["turns"], seconds, mean, win_rate, checkpoint.seed)


def _play(setup: GameSetup, leaves: Leaves, seed: int, deals: range, _: Event) -> Counter[str]:
    table = leaves._table
    return _totals(play_games(setup.tables, setup.end_rules, table, table, seed, deals))


def _totals(games: list[StaticGameResult]) -> Counter[str]:
    return Counter(
        points=sum(first + second for first, second, _ in games),
        turns=sum(game.turns for game in games),
        half_wins=sum((first > second) + (first >= second) for first, second, _ in games),
    )
