"""Plays a match against MAGPIE's searches, with equal processor time, on paired deals.

MAGPIE's clock is fixed, and it runs over as it likes. Tilewright's clock is set before each deal so
that the processor time that the two have really used stays equal.
"""

import argparse
import shutil
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from statistics import mean, stdev
from threading import Event
from typing import Any

from choosers import Chooser, EngineProcess
from magpie import Magpie
from magpie_player import SETTINGS, MagpieMove, MagpiePlayer
from magpie_process import MagpieError
from stored_results import StoredResults, digest, positive, run_resumable

from tilewright import Engine, InputError, Move, Position, match
from tilewright.engine.workers import Workers, in_batches

Deal = dict[str, Any]
_DEALS_TO_CATCH_UP = 10


def fair_clock(played: list[Deal], deals_left: int, magpie_clock: float) -> float:
    """Return the seconds a move that will bring Tilewright's processor time level with MAGPIE's."""
    if not played:
        return magpie_clock
    ours, theirs = (sum(deal[side] for deal in played) for side in ("our_time", "their_time"))
    usual = theirs / len(played)
    wanted = usual + (theirs - ours) / min(deals_left, _DEALS_TO_CATCH_UP)
    time_per_clock = ours / sum(deal["clock"] for deal in played)
    return min(max(wanted, usual / 2), 2 * usual) / time_per_clock


class MagpieMatch:
    """Plays and stores one deal at a time, on each of several threads."""

    def __init__(self, options: argparse.Namespace, stack: ExitStack) -> None:
        self._options, self._chooser = options, Chooser.parse(options.level)
        self.deals, self._engines = (options.games + 1) // 2, (Engine(), Engine())
        magpie = Magpie(options.magpie, rack_table=not options.no_rack_table)
        self._idle: SimpleQueue[tuple[EngineProcess, MagpiePlayer]] = SimpleQueue()
        for _ in range(options.jobs):
            ours = stack.enter_context(closing(EngineProcess(self._chooser.python, options.folder)))
            theirs = stack.enter_context(closing(MagpiePlayer(magpie, options.settings)))
            theirs.start()
            self._idle.put((ours, theirs))
        peer = digest(magpie.program.read_bytes()), magpie.settings, SETTINGS, options.settings
        sources = *self._chooser.sources(ours), peer, options.seconds, options.seed
        self.stored = StoredResults.of(options.folder, "match", *sources)

    def played(self) -> list[Deal]:
        return list(filter(None, (self.stored.get(str(deal)) for deal in range(self.deals))))

    def play(self, batch: range, _: Event) -> None:
        [number], players = batch, self._idle.get()
        try:
            if not self.stored.get(str(number)):
                self.stored.put(str(number), self._play_deal(number, *players))
        finally:
            self._idle.put(players)

    def _play_deal(self, number: int, process: EngineProcess, player: MagpiePlayer) -> Deal:
        played, seed = self.played(), int(digest(self._options.seed, number), 16)
        clock = fair_clock(played, self.deals - len(played), self._options.seconds)
        chooser = replace(self._chooser, seconds=clock)
        history: list[tuple[Position, Move]] = []
        our_times: list[float] = []
        their_moves: list[MagpieMove] = []

        def made(position: Position, move: str) -> str:
            if not position.board.tiles and not position.scoreless_turns:
                history.clear()  # the deal's second game has begun
            history.append((position, position._placed(move)))
            return move

        def tilewright(position: Position) -> str:
            choice = chooser.choose(process, position, seed + len(our_times))
            our_times.append(choice["seconds"])
            return made(position, choice["move"])

        def magpie(position: Position) -> str:
            their_moves.append(player.move(position, history, self._options.seconds))
            return made(position, their_moves[-1].move)

        records = self.stored.path.with_suffix("") / f"deal-{number + 1}"
        shutil.rmtree(records, ignore_errors=True)  # left by a run that was stopped just now
        result = match(
            tilewright, magpie, 2, engines=self._engines, records=records, seed=seed, threads=1
        )
        if any(result.forfeits):
            raise InputError("a game was forfeited, so the match is stopped", source=str(records))
        return {
            "win_rate": result.win_rate,
            "scores": result.mean_scores,
            "clock": clock,
            "our_time": sum(our_times),
            "their_time": sum(move.seconds for move in their_moves),
            "searches": [(move.search, round(move.seconds, 2)) for move in their_moves],
            "failures": [failure for move in their_moves for failure in move.failures],
        }


def report(name: str, deals: list[Deal], magpie_clock: float) -> None:
    games, rates = 2 * len(deals), [deal["win_rate"] for deal in deals]
    margin = 1.96 * stdev(rates) / len(deals) ** 0.5 if len(deals) > 1 else 1
    low, high = max(mean(rates) - margin, 0), min(mean(rates) + margin, 1)
    print(f"{name} won {mean(rates):.1%} of {games:,} games (95%: {low:.1%} to {high:.1%})")
    scores = (mean(deal["scores"][side] for deal in deals) for side in (0, 1))
    print("Mean scores: {:.1f} and MAGPIE's {:.1f}".format(*scores))
    ours, theirs = (sum(deal[x] for deal in deals) / games for x in ("our_time", "their_time"))
    print(f"Processor time a game: {ours:.2f} s and MAGPIE's {theirs:.2f} s ({ours / theirs:.3f}x)")
    clock = mean(deal["clock"] for deal in deals)
    print(f"Clock for a move: {clock:.3f} s on average, and MAGPIE's {magpie_clock:g} s")
    moves = [move for deal in deals for move in deal["searches"]]
    for search, count in Counter(search for search, _ in moves).most_common():
        times = [seconds for used, seconds in moves if used == search]
        print(f"MAGPIE's {search}: {count:,} moves, mean {mean(times):.2f} s, most {max(times)} s")
    failures = [failure for deal in deals for failure in deal["failures"]]
    print(f"MAGPIE's searches that failed, and were replaced by a simpler one: {len(failures)}")
    for failure in failures[:5]:
        print(f"  {failure}")


def run(options: argparse.Namespace) -> None:
    if not options.seconds > 0:
        raise InputError("--seconds must be more than 0, which MAGPIE takes for no limit")
    try:
        with Workers(options.jobs) as workers, ExitStack() as stack:
            games = MagpieMatch(options, stack)
            print(
                f"The results are in {games.stored.path}, with {len(games.played())} deals so far"
            )
            for _ in workers.run(
                "Playing", games.play, in_batches(range(games.deals), 1), games.deals
            ):
                pass
    except MagpieError as error:
        raise InputError(f"MAGPIE failed: {error}") from None
    report(options.level, games.played(), options.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("magpie", type=Path, help="a folder with bin/magpie and its data/")
    parser.add_argument("--games", type=positive, default=1000)
    parser.add_argument("--seconds", type=float, default=0.5, help="MAGPIE's clock for a move")
    parser.add_argument("--level", default="champion", help="add @PYTHON for another copy's")
    parser.add_argument("--settings", default="", help='more for MAGPIE, as in ="-plies 4"')
    parser.add_argument(
        "--no-rack-table", action="store_true", help="start sooner, with a slower MAGPIE"
    )
    run_resumable(parser, run)


if __name__ == "__main__":
    main()
