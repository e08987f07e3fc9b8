"""The command that learns leave values and win chances."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tilewright.cli import options, output

_OUTPUT_HELP = "Write here instead of installing: KLV2, or JSON with --wins-only."


def train(
    games: Annotated[
        int | None, Option(metavar="N", help="Games in all. The default takes some minutes.")
    ] = None,
    generations: Annotated[int, Option(metavar="N", help="Rounds of learning.")] = 7,
    file: Annotated[str | None, Option("--output", "-o", metavar="FILE", help=_OUTPUT_HELP)] = None,
    start: Annotated[
        str | None, Option("--from", metavar="FILE", help="Start from these values, not zeros.")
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

    The new leave values are installed for the list, unless they lose a trial match against its
    present values. If a run is stopped, the same command resumes it.

    \b
    Examples:
      tilewright train --lexicon NWL23
      tilewright train --games 2000000 --output mine.klv2
    """
    from tilewright.engine.engine import Engine
    from tilewright.engine.identity import trained_leaves_file
    from tilewright.engine.leaves import Leaves, install_leaves
    from tilewright.files.disk import check_writable
    from tilewright.lab import leave_training
    from tilewright.lab.trainer import MAX_WIN_MODEL_GAMES, Trainer

    chosen, words = options.rules_and_lexicon(rules, tiles, board, lexicon)
    installed = trained_leaves_file(words, chosen.tiles)
    installed.parent.mkdir(parents=True, exist_ok=True)
    check_writable(installed if file is None else file)
    games = leave_training.default_training_games(chosen) if games is None else games
    result: dict[str, object] = {"games": games, "lexicon": words.name}
    say = (lambda _: None) if json else output.say
    trainer = Trainer(words, chosen, seed, threads, scheduler)
    if not wins_only:
        initial = None if start is None else Leaves.read(start, tiles=chosen.tiles)
        learned = leave_training.train(
            games,
            generations=generations,
            start=initial,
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
            trial, better = trainer.try_leaves(learned, games)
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
        outcome = f"are now the values of {words.name}" if install else "were not installed"
        say(f"They {outcome}. The file is {written}")
    if wins_only or file is None:
        count = min(games, MAX_WIN_MODEL_GAMES)
        result["wins_file"] = path = trainer.train_win_model(count, file)
        outcome = f"The file is {path}" if path else "The present ones predict better, and stay."
        say(f"Win chances were fitted to {count:,} games. {outcome}")
    if json:
        output.print_json(result)
