"""The command that learns leave values and win chances."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tilewright.cli import options, output


def train(
    games: Annotated[
        int | None, Option(metavar="N", help="Games in all; by default, some minutes' worth.")
    ] = None,
    generations: Annotated[int, Option(metavar="N", help="Rounds of learning.")] = 7,
    file: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write here instead of installing: KLV2, or JSON with --wins-only.",
        ),
    ] = None,
    start: Annotated[
        str | None, Option("--from", metavar="FILE", help="Start from these values, not nothing.")
    ] = None,
    wins_only: Annotated[
        bool, Option("--wins-only", help="Keep the leave values, and fit only the win chances.")
    ] = False,
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    fresh: options.Fresh = False,
    lexicon: options.LexiconName = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    json: options.Json = False,
) -> None:
    """Learn leave values and win chances for a word list by self-play.

    The leave values become that list's, unless they lose a trial match to those that it has now.
    A run that is stopped goes on when the same command is given again.

    \b
    Examples:
      tilewright train --lexicon NWL23
      tilewright train --games 2000000 --output mine.klv2
    """
    from tilewright.engine.engine import Engine
    from tilewright.engine.leaves import Leaves, install_leaves, trained_leaves_file
    from tilewright.engine.win_model import trained_win_model_file
    from tilewright.files.disk import check_writable
    from tilewright.lab import leave_training, win_training
    from tilewright.lab.trainer import Trials

    chosen, words = options.rules_and_lexicon(rules, tiles, board, lexicon)
    installed = trained_leaves_file(words, chosen.tiles)
    installed.parent.mkdir(parents=True, exist_ok=True)
    check_writable(installed if file is None else file)
    games = leave_training.default_training_games(chosen) if games is None else games
    result: dict[str, object] = {"games": games, "lexicon": words.name}
    say = (lambda _: None) if json else output.say
    trials = Trials(words, chosen, seed, threads, scheduler)
    if not wins_only:
        learned = leave_training.train(
            games,
            generations=generations,
            start=None if start is None else Leaves.read(start, tiles=chosen.tiles),
            engine=Engine(words),
            rules=chosen,
            seed=seed,
            threads=threads,
            scheduler=scheduler,
            resume=not fresh,
        )
        written = file or str(installed.with_suffix(".latest.klv2"))
        learned.write(written)
        try:
            trial, better = trials.of_leaves(learned, games)
        except KeyboardInterrupt:
            output.notice(f"Stopped before the trial match was over. The values are in {written}")
            raise
        if install := file is None and better:
            install_leaves(learned, words)
            Path(written).unlink()
            written = str(installed)
        result |= {"file": written, "installed": install}
        result |= {"win_rate": trial.win_rate, "interval": trial.interval}
        say(f"The new values won {trial.win_rate:.1%} of {trial.games:,} against the present ones.")
        outcome = (
            f"They are now the values of {words.name}" if install else "They were not installed"
        )
        say(f"{outcome}. The file is {written}")
    if wins_only or file is None:
        count = min(games, win_training.MAX_WIN_MODEL_GAMES)
        model, better = trials.of_wins(count)
        result["wins_file"] = target = file or (
            str(trained_win_model_file(words, chosen.tiles)) if better else None
        )
        if target:
            model.write(target)
        outcome = (
            f"The file is {target}" if target else "The present ones predict better, and stay."
        )
        say(f"Win chances were fitted to {count:,} games. {outcome}")
    if json:
        output.print_json(result)
