"""Options that several commands share."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from tilewright.engine.engine import Engine
    from tilewright.game.rules import Rules
    from tilewright.lexicon.lexicon import Lexicon

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
LexiconName = Annotated[
    str | None, Option("--lexicon", metavar="NAME|FILE", help="The word list to use.")
]
LeavesFile = Annotated[
    str | None, Option("--leaves", metavar="FILE", help="Leave values, as KLV2.")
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
    float | None,
    Option(min=0, metavar="S", help="Time allowed a move. Today's levels need almost none."),
]
Source = Annotated[
    str,
    Argument(
        metavar="POSITION",
        help="A CGP string in quotes, or a file: GCG, saved game, CGP or text board.",
    ),
]
TurnNumber = Annotated[
    int | None,
    Option("--turn", metavar="N", help="Of a game, the position before this turn, counted from 1."),
]
Rack = Annotated[
    str | None, Option("--rack", metavar="TILES", help="The rack to use; ? is a blank.")
]


def chosen_rules(name: str | None, tiles: str | None, board: str | None) -> "Rules | None":
    if name is None and tiles is None and board is None:
        return None
    from tilewright.game.rules import DEFAULT_RULES, Rules

    changes = {
        key: value for key, value in (("tiles", tiles), ("board", board)) if value is not None
    }
    return Rules.load(DEFAULT_RULES if name is None else name, **changes)


def chosen_lexicon(name: str | None, rules: "Rules | None") -> "Lexicon":
    from tilewright.lexicon.lexicon import Lexicon
    from tilewright.tiles.catalogue import tile_sets

    own_tiles = rules and rules.tiles.alphabet != tile_sets()["english"].alphabet
    return Lexicon.load(name, tiles=rules.tiles if rules and own_tiles else None)


def chosen_engine(lexicon: str | None, leaves: str | None, rules: "Rules | None") -> "Engine":
    from tilewright.engine.engine import Engine

    return Engine(None if lexicon is None else chosen_lexicon(lexicon, rules), leaves)


def rules_for_new_games(rules: "Rules | None", lexicon: "Lexicon") -> "Rules":
    """Unless other tiles were chosen, use those that go with the word list."""
    from dataclasses import replace

    from tilewright.game.rules import Rules
    from tilewright.tiles.catalogue import tile_set_for_list, tile_sets

    rules = rules or Rules()
    if rules.tiles is not tile_sets()["english"]:
        return rules
    if lexicon._alphabet == rules.tiles.alphabet:
        return replace(rules, tiles=tile_set_for_list(lexicon.name))
    matching = (tiles for tiles in tile_sets().values() if tiles.alphabet == lexicon._alphabet)
    return replace(rules, tiles=next(matching, rules.tiles))
