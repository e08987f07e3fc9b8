"""Plays the static robot against itself, for the games' totals and a log of their turns."""

import os
from collections import Counter
from dataclasses import dataclass
from functools import partial
from threading import Event

from tilewright.engine.encoding import tiles_by_code
from tilewright.engine.engine import Engine
from tilewright.engine.leaves import Leaves
from tilewright.engine.workers import Workers
from tilewright.files.disk import FilePath
from tilewright.files.documents import check_range
from tilewright.game.rules import Rules
from tilewright.kernel.records import StaticGameResult
from tilewright.kernel.selfplay import play_games
from tilewright.kernel.turn_records import format_csv, game_results, record_turns
from tilewright.lab.game_setup import MAX_GAMES, GameSetup
from tilewright.lab.long_runs import Checkpoint, add_up, open_workers
from tilewright.lab.self_play_log import check_log, open_log
from tilewright.tiles.alphabet import join_tiles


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
    log: FilePath | None = None,
    engine: Engine | None = None,
    rules: Rules | FilePath | None = None,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    resume: bool = False,
) -> SelfPlay:
    """Play the static robot against itself. With a seed, the result is the same on any machine.

    `log` names a CSV or XLSX file, which gets a row for each turn.
    """
    check_range(games, 1, MAX_GAMES, "games")
    if log is not None:
        check_log(log, games)
    engine = engine or Engine()
    setup = GameSetup.open(engine, rules)
    leaves = setup.leaves(engine)
    description = "selfplay", games, log and os.path.realpath(log), setup.fingerprint(leaves)
    with (
        open_workers(threads, scheduler) as workers,
        Checkpoint(description, seed, resume=resume) as checkpoint,
    ):
        setup.build_tables(workers)
        if log is None:
            work, size = partial(_play, setup, leaves, checkpoint.seed), setup.games_per_batch
            totals, seconds = add_up(workers, checkpoint, work, games, size, Counter[str].copy)
        else:
            totals, seconds = _add_up_and_log(workers, checkpoint, setup, leaves, games, log)
    mean, win_rate = totals["points"] / (2 * games), totals["half_wins"] / (2 * games)
    return SelfPlay(games, totals["turns"], seconds, mean, win_rate, checkpoint.seed)


def _add_up_and_log(
    workers: Workers,
    checkpoint: Checkpoint,
    setup: GameSetup,
    leaves: Leaves,
    games: int,
    log: FilePath,
) -> tuple[Counter[str], float]:
    with open_log(log, checkpoint) as draft:

        def write(batch: tuple[Counter[str], bytearray]) -> Counter[str]:
            totals, lines = batch
            draft.write(lines)
            return totals

        work = partial(_play_and_format, setup, leaves, checkpoint.seed)
        return add_up(workers, checkpoint, work, games, setup.games_per_batch, write, draft.state)


def _play(setup: GameSetup, leaves: Leaves, seed: int, deals: range, _: Event) -> Counter[str]:
    table = leaves._table
    return _totals(play_games(setup.tables, setup.end_rules, table, table, seed, deals))


def _play_and_format(
    setup: GameSetup, leaves: Leaves, seed: int, deals: range, _: Event
) -> tuple[Counter[str], bytearray]:
    records = record_turns(setup.tables, setup.end_rules, leaves._table, seed, deals)
    tiles = tiles_by_code(setup.rules.tiles.alphabet)
    spellings = {code: join_tiles([tile]).encode() for code, tile in tiles.items()}
    return _totals(game_results(records)), format_csv(records, spellings)


def _totals(games: list[StaticGameResult]) -> Counter[str]:
    return Counter(
        points=sum(first + second for first, second, _ in games),
        turns=sum(game.turns for game in games),
        half_wins=sum((first > second) + (first >= second) for first, second, _ in games),
    )
