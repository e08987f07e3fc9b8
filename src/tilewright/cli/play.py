"""The command that starts or resumes a game."""

from random import Random
from typing import Annotated

from typer import Option

from tilewright.cli import options
from tilewright.errors import InputError


def play(
    level: Annotated[
        str | None, Option("--level", metavar="LEVEL", help=f"The robot: {options.LEVEL_NAMES}.")
    ] = None,
    players: Annotated[
        str | None,
        Option(metavar="A,B,...", help="Two to four names or robot levels, in order of play."),
    ] = None,
    new: Annotated[bool, Option("--new", help="Start anew, even if a game is unfinished.")] = False,
    resume: Annotated[str | None, Option(metavar="FILE", help="Go on with a saved game.")] = None,
    minutes: Annotated[int | None, Option(metavar="N", help="Time per player; 0 for none.")] = None,
    challenge: Annotated[
        str | None, Option(metavar="RULE", help="Such as void, single, double or 5-a-word.")
    ] = None,
    seconds: options.Seconds = None,
    seed: options.Seed = None,
    lexicon: options.LexiconName = None,
    leaves: options.LeavesFile = None,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
) -> None:
    """Play a game against the robot, or with others at this keyboard.

    Every move is saved. With no options, an unfinished game goes on where it stopped.

    \b
    Examples:
      tilewright play
      tilewright play --rules uk --level casual --minutes 0
      tilewright play --players Ann,Bo,static --rules box
    """
    from tilewright.cli.terminal_game import saves
    from tilewright.cli.terminal_game.runner import TerminalGame
    from tilewright.engine.engine import Engine
    from tilewright.engine.levels import LEVELS, check_level
    from tilewright.engine.robot import ThinkingLimits
    from tilewright.engine.search_pool import check_seconds
    from tilewright.game.events import Player
    from tilewright.game.game import Game

    check_seconds(seconds)
    settings = (level, players, minutes, challenge, seed, lexicon, rules, tiles, board)
    afresh = new or any(setting is not None for setting in settings)
    if resume is not None and afresh:
        raise InputError("a resumed game keeps its own players, rules and word list")
    if level is not None and players is not None:
        raise InputError("give --level or --players, not both")
    if resume is not None:
        found: tuple[Game, saves.SaveSlot] | None = saves.resume(resume)
    else:
        found = None if afresh else saves.find_unfinished()
    if found:
        game, save = found
    else:
        chosen, words = options.rules_and_lexicon(rules, tiles, board, lexicon)
        given = {"minutes": minutes, "challenge": challenge}
        chosen = chosen._with_settings({key: x for key, x in given.items() if x is not None})
        level = level or "static"
        check_level(level)
        names = players.split(",") if players else Random(seed).sample(["You", level], 2)
        seated = [
            Player("", f"{name.title()} robot", name.lower()) if name.lower() in LEVELS else name
            for name in map(str.strip, names)
        ]
        game, save = Game(seated, rules=chosen, lexicon=words, seed=seed), saves.create_slot()
    if resume is not None and game.over:
        raise InputError("this game is over. `tilewright replay` shows it", source=resume)
    with save.lock:
        engine, limits = Engine(game.lexicon, leaves), ThinkingLimits(seconds, seed=seed)
        TerminalGame(game, engine, save.file, limits, resumed=bool(found)).run()
