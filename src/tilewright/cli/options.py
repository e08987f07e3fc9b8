"""Options that several commands share."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from tilewright.errors import NotFoundError

if TYPE_CHECKING:
    from tilewright.engine.engine import Engine
    from tilewright.game.rules import Rules
    from tilewright.lexicon.lexicon import Lexicon

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
KnownAs = Annotated[
    str | None, Option(metavar="NAME", help="The name that the record gives the --lexicon list.")
]
LexiconName = Annotated[
    str | None, Option("--lexicon", metavar="NAME|FILE", help="The word list to use.")
]
Mark = Annotated[
    str | None, Option(metavar="NAME|FILE", help="Put # after the words that this list lacks.")
]
Player = Annotated[
    str | None, Option(metavar="NAME", help="The player; by default, the site's owner.")
]
LeavesFile = Annotated[
    str | None, Option("--leaves", metavar="FILE", help="Leave values, as KLV2.")
]
NetworkFile = Annotated[
    str | None, Option("--network", metavar="FILE|none", help="A trained network, or none.")
]
RulesName = Annotated[
    str | None, Option("--rules", metavar="NAME|FILE", help="A rule set; see `tilewright rules`.")
]
TilesName = Annotated[
    str | None, Option("--tiles", metavar="NAME|FILE", help="A tile set, such as polish.")
]
BoardName = Annotated[
    str | None, Option("--board", metavar="NAME|FILE", help="A board, such as super (21x21).")
]
Seed = Annotated[int | None, Option(metavar="N", help="Makes the draws repeatable.")]
Threads = Annotated[int | None, Option(metavar="N", help="Threads to use; all cores by default.")]
Seconds = Annotated[
    float | None, Option(metavar="S", help="Seconds for a move; the champion's default is 3.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster instead of on threads.")
]
Fresh = Annotated[
    bool, Option("--fresh", help="Start again, even if the same run was stopped part-way.")
]
System = Annotated[
    str | None,
    Option(
        "--system",
        metavar="SYSTEM",
        help="naspa, naspa-club, nsa, classic, absp, australia, coco or glicko2.",
    ),
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="The file's encoding, such as cp1250. By default it is detected."),
]
DateOrder = Annotated[
    Literal["dmy", "mdy", "ymd"] | None, Option(help="The order of day, month and year in dates.")
]
LEVEL_NAMES = "beginner, casual, club, greedy, static, network, expert or champion"
Source = Annotated[
    str,
    Argument(
        metavar="POSITION",
        help="A CGP string in quotes, or a file: GCG, Woogles game, saved game, CGP or text board.",
    ),
]
TurnNumber = Annotated[
    int | None,
    Option("--turn", metavar="N", help="Use a game's position before this turn, counted from 1."),
]
Rack = Annotated[
    str | None, Option("--rack", metavar="TILES", help="The rack to use; ? is a blank.")
]


def expand_wildcards(names: Iterable[str | Path]) -> list[str]:
    """Expand wildcards in file names, since the shell does not do so on Windows."""
    files = []
    for name in map(str, names):
        files += [name] if os.path.exists(name) else sorted(glob.glob(name)) or [name]
    return files


def chosen_rules(name: str | None, tiles: str | None, board: str | None) -> "Rules | None":
    if name is None and tiles is None and board is None:
        return None
    from tilewright.game.rule_sets import DEFAULT_RULES
    from tilewright.game.rules import Rules

    given = {"tiles": tiles, "board": board}
    changes = {key: value for key, value in given.items() if value is not None}
    return Rules.load(DEFAULT_RULES if name is None else name, **changes)


def chosen_lexicon(name: str | None, rules: "Rules | None") -> "Lexicon":
    from tilewright.lexicon.lexicon import Lexicon

    return Lexicon.load(name, tiles=rules.tiles if rules and not rules.tiles.assumed else None)


def rules_and_lexicon(
    rules: str | None, tiles: str | None, board: str | None, lexicon: str | None
) -> "tuple[Rules, Lexicon]":
    """Load the rules and the word list. The list's tiles are used unless others are chosen."""
    from tilewright.game.rules import Rules

    chosen = chosen_rules(rules, tiles, board) or Rules()
    words = chosen_lexicon(lexicon, chosen)
    return chosen._with_lexicon_tiles(words._tiles), words


def rules_and_engine(
    rules: str | None,
    tiles: str | None,
    board: str | None,
    lexicon: str | None,
    leaves: str | None,
    network: str | None = None,
) -> "tuple[Rules, Engine]":
    """Load the rules and an engine, which uses each position's word list unless one is chosen."""
    from tilewright.engine.engine import Engine

    chosen, words = rules_and_lexicon(rules, tiles, board, lexicon)
    if leaves is not None and not os.path.exists(leaves):  # or each line of a stream would fail
        raise NotFoundError("there is no such file", source=leaves)
    return chosen, Engine(None if lexicon is None else words, leaves, chosen_network(network))


def chosen_network(option: str | None) -> str | bool | None:
    """Turn a --network option into the argument of `Engine`."""
    return False if option == "none" else option
