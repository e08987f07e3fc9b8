"""The tasks that engine processes run for games and word lists. Analysis has its own."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from logging.handlers import BufferingHandler
from pathlib import Path

from tilewright import progress
from tilewright.engine.leaves import default_leaves, install_leaves_file
from tilewright.engine.levels import load_level_tables
from tilewright.engine.quick_values import bundled_values_suit
from tilewright.engine.robot import RobotDecision, ThinkingLimits, decide
from tilewright.errors import InputError
from tilewright.game import events as ev
from tilewright.game.board import Board
from tilewright.game.game import Game
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.core.engine_pool.pool import SOLVER_MEGABYTES
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.tiles.catalogue import tile_sets
from tilewright.wording import option_labels

# What the forms for word lists call the command's options, for use in messages.
FORM_LABELS = {
    "encoding": "in the form",
    "tiles": "“Tiles”",
    "name": "“Name”",
    "replace": "“Replace”",
    "skip-bad": "“Skip bad entries”",
}


def prepare(rules: Rules, name: str, digest: str, level: str | None, work: TaskContext) -> None:
    """Build the word graph and leave values for a game, and the tables that its robot searches."""
    any_tile = rules.tiles.alphabet.in_order(rules.tiles.full_bag().elements())[:1]
    position = Position(Board(rules), (any_tile, ()), lexicon=name, _digest=digest)
    lexicon = work.engine._lexicon_for(position)
    lexicon._graph(rules.tiles.alphabet)
    if not bundled_values_suit(lexicon, rules.tiles):
        default_leaves(lexicon, rules.tiles)  # learned now, while someone is shown the progress
    if level:
        load_level_tables(work.engine._context_for(position), level)


def robot_turn(
    started: ev.Started, events: Sequence[ev.Event], level: str, work: TaskContext
) -> RobotDecision:
    game = Game._from_events(started, events)
    game.__dict__["lexicon"] = work.engine._lexicon_for(game.position())
    thinking = ThinkingLimits(threads=work.threads, stop=work.stop, megabytes=SOLVER_MEGABYTES)
    return decide(game, work.engine, level, thinking)


def install(
    file: Path,
    name: str | None,
    tiles: str | None,
    encoding: str | None,
    replace: bool,
    skip_bad: bool,
    work: TaskContext,
) -> tuple[str, list[str]]:
    """Install a word list, and return its name and the warnings from reading it."""
    notices, log = BufferingHandler(1000), logging.getLogger("tilewright")
    log.addHandler(notices)
    try:
        chosen = tile_sets()[tiles] if tiles else None
        with option_labels(FORM_LABELS):
            lexicon = Lexicon.add(
                file, name=name, tiles=chosen, replace=replace, skip_bad=skip_bad, encoding=encoding
            )
    finally:
        log.removeHandler(notices)
    notes = [record.getMessage().removeprefix(f"{file}: ") for record in notices.buffer]
    prepare(
        Rules()._with_lexicon_tiles(lexicon._tiles), lexicon.name, lexicon.digest, "static", work
    )
    return lexicon.name, notes


def install_leaves(file: Path, name: str, _: TaskContext) -> None:
    lexicon = Lexicon.load(name)
    install_leaves_file(file, lexicon, lexicon._tiles)


class _StoppedError(Exception):
    pass


def improve_values(games: int | None, work: TaskContext) -> bool:
    """Fully train the lists whose leave values were only estimated. Return False if interrupted."""
    from tilewright.lab import trainer

    def check_stop(_: int) -> None:
        if work.stop.is_set():
            raise _StoppedError

    try:
        with progress.report_to(lambda label, total: nullcontext(check_stop)):
            for lexicon in (Lexicon(x.load()) for x in registry.list_installed()):
                if not bundled_values_suit(lexicon, lexicon._tiles):
                    with suppress(InputError):  # these tiles cannot be trained for in full
                        trainer.improve_values(lexicon, games)
    except _StoppedError:
        return False
    return True
