"""The commands that play many games."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from tilewright.cli import options, output

Games = Annotated[int, Option("--games", metavar="N", help="How many games to play.")]
_TRIAL_GAMES = 40_000


def selfplay(
    games: Games = 10_000,
    seed: options.Seed = None,
    threads: options.Threads = None,
    lexicon: options.LexiconName = None,
    leaves: options.LeavesFile = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    json: options.Json = False,
) -> None:
    """Play the static robot against itself.

    \b
    Example:
      tilewright selfplay --games 10000 --seed 1
    """
    from tilewright.engine.engine import Engine
    from tilewright.lab import games as lab

    chosen, words = options.rules_and_lexicon(rules, tiles, board, lexicon)
    run = lab.selfplay(
        games, engine=Engine(words, leaves), rules=chosen, seed=seed, threads=threads
    )
    if json:
        output.print_json(asdict(run) | {"lexicon": words.name})
        return
    output.say(f"{run.games:,} games with the word list {words.name}, seed {run.seed}")
    output.say(f"Mean score {run.mean_score:.1f}, in {run.turns / run.games:.1f} turns a game")
    output.say(f"The first player won {run.first_player_win_rate:.1%}")
    output.say(f"{run.seconds:.2f} s: {run.games / run.seconds:,.0f} games a second")


def match(
    first: Annotated[str, Argument(metavar="LEVEL", help="The first side: static or greedy.")],
    second: Annotated[str, Argument(metavar="LEVEL", help="The second side.")],
    games: Games = 2000,
    seconds: options.Seconds = None,
    leaves_a: Annotated[str | None, Option(metavar="FILE", help="The first side's leaves.")] = None,
    leaves_b: Annotated[str | None, Option(metavar="FILE", help="The second side's.")] = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    lexicon: options.LexiconName = None,
    leaves: options.LeavesFile = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    json: options.Json = False,
) -> None:
    """Play two robots against each other.

    Each deal is played twice with the seats swapped, and a tie is half a win.

    \b
    Examples:
      tilewright match static greedy --games 2000
      tilewright match static static --games 100000 --leaves-a mine.klv2
    """
    from tilewright.engine.engine import Engine
    from tilewright.lab import games as lab

    chosen, words = options.rules_and_lexicon(rules, tiles, board, lexicon)
    engines = Engine(words, leaves_a or leaves), Engine(words, leaves_b or leaves)
    run = lab.match(first, second, games, engines=engines, rules=chosen, seed=seed, threads=threads)
    if json:
        output.print_json(asdict(run) | {"lexicon": words.name})
        return
    low, high = run.interval
    output.say(f"{run.games:,} games with the word list {words.name}, seed {run.seed}")
    output.say(f"{first} won {run.win_rate:.1%} against {second} (95%: {low:.1%} to {high:.1%})")
    output.say("Mean scores {:.1f} and {:.1f}".format(*run.mean_scores))


def train(
    games: Annotated[
        int | None, Option(metavar="N", help="Games in all; by default, some minutes' worth.")
    ] = None,
    generations: Annotated[int, Option(metavar="N", help="Rounds of learning.")] = 7,
    file: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="Write KLV2 here instead of installing."),
    ] = None,
    start: Annotated[
        str | None, Option("--from", metavar="FILE", help="Start from these values, not nothing.")
    ] = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    lexicon: options.LexiconName = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    json: options.Json = False,
) -> None:
    """Learn leave values for a word list by self-play.

    They become that list's values, unless they lose a trial match to those that it has now.

    \b
    Examples:
      tilewright train --lexicon NWL23
      tilewright train --games 2000000 --output mine.klv2
    """
    from tilewright.engine.engine import Engine
    from tilewright.engine.kit import suits_span_search
    from tilewright.engine.leaves import Leaves, trained_file
    from tilewright.files.disk import check_writable
    from tilewright.lab import games as lab
    from tilewright.lab import training

    chosen, words = options.rules_and_lexicon(rules, tiles, board, lexicon)
    installed = trained_file(words, chosen.tiles)
    installed.parent.mkdir(parents=True, exist_ok=True)
    latest = installed.with_suffix(".latest.klv2")
    check_writable(latest if file is None else file)
    if games is None:
        games = 300_000 if suits_span_search(chosen) else 5000
    done = 0

    def keep(generation: int, leaves: Leaves) -> None:
        nonlocal done
        leaves.write(latest)
        done = generation
        output.notice(f"Generation {generation} of {generations} is done.")

    try:
        learned = training.train(
            games,
            generations=generations,
            start=None if start is None else Leaves.read(start, tiles=chosen.tiles),
            engine=Engine(words),
            rules=chosen,
            seed=seed,
            threads=threads,
            on_generation=keep,
        )
        trial = lab.match(
            "static",
            "static",
            min(games, _TRIAL_GAMES),
            engines=(Engine(words, learned), Engine(words)),
            rules=chosen,
            seed=None if seed is None else seed + 1,
            threads=threads,
        )
    except KeyboardInterrupt:
        if done:
            output.notice(f"Stopped. To go on from generation {done}, add: --from {latest}")
        raise
    install = file is None and trial.win_rate >= 0.5
    written = file or str(installed if install else latest)
    learned.write(written)
    if written != str(latest):
        latest.unlink(missing_ok=True)
    if json:
        result = {"games": games, "file": written, "installed": install, "lexicon": words.name}
        output.print_json(result | {"win_rate": trial.win_rate, "interval": trial.interval})
        return
    output.say(
        f"The new values won {trial.win_rate:.1%} of {trial.games:,} against the present ones."
    )
    outcome = f"They are now the values of {words.name}" if install else "They were not installed"
    output.say(f"{outcome}. The file is {written}")
