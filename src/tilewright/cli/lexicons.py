"""The commands that manage word lists."""

from typing import Annotated

import typer
from typer import Argument, Option

from tilewright.cli import editions, options, output
from tilewright.errors import InputError, error_source

_WHERE_FROM = """\
The bundled list, open, is unofficial and expurgated: it has neither SEX nor OK.
Tournament lists are copyrighted and not included. The NASPA Word List comes from
NASPA (scrabbleplayers.org), and Collins Scrabble Words from Collins, by way of
WESPA (wespa.org) or your national association. Install one with
  tilewright lexicon add FILE --default"""

_KINDS_OF_VALUES = {
    "bundled": "the bundled leave values",
    "quick": "leave values that it learned by itself",
    "trained": "leave values that were trained or installed for it",
}

lexicon = typer.Typer(rich_markup_mode=None)


@lexicon.callback(invoke_without_command=True)
def overview(context: typer.Context, json: options.Json = False) -> None:
    """Install and choose word lists, and make editions of them.

    \b
    Examples:
      tilewright lexicon add NWL23.txt --default
      tilewright lexicon stats open
      tilewright lexicon make CLUB --from NWL23 --add YEET --delete OK
      tilewright lexicon compare NWL23 CLUB
    """
    if context.invoked_subcommand is None:
        list_all(json)
    elif json:
        raise InputError(f"options go after {context.invoked_subcommand}, not before it")


@lexicon.command("list")
def list_all(json: options.Json = False) -> None:
    """Show the word lists on this machine.

    \b
    Example:
      tilewright lexicon list
    """
    from tilewright.lexicon import registry

    default, installed = registry.default_name(), registry.list_installed()
    if json:
        listed = [{"name": x.name, "total": x.words, "digest": x.digest} for x in installed]
        output.print_json({"lexicons": listed, "default": default})
        return
    rows = []
    for item in installed:
        name = f"{item.name} (default)" if item.name.lower() == default.lower() else item.name
        rows.append((name, f"{item.words:,}", "yes" if item.definitions else "no", item.origin))
    output.print_table(("Name", ">Words", "Definitions", "From"), rows)
    print(f"\n{_WHERE_FROM}")


@lexicon.command()
def add(
    file: Annotated[str, Argument(metavar="FILE", help="Text, CSV, JSON, KWG or Quackle DAWG.")],
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="Its name; by default, the file's.")
    ] = None,
    as_default: Annotated[bool, Option("--default", help="Make it your default.")] = False,
    replace: editions.Replace = False,
    skip_bad: Annotated[
        bool, Option("--skip-bad", help="Leave out entries that are not words.")
    ] = False,
    tiles: options.TilesName = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Install a word list from a file.

    \b
    Example:
      tilewright lexicon add "Collins Scrabble Words (2021).txt" --name CSW21 --default
    """
    from tilewright.lexicon import registry
    from tilewright.tiles.catalogue import load_tile_set

    tile_set = None if tiles is None else load_tile_set(tiles, encoding)
    added = registry.install_file(
        file, name, tile_set, replace=replace, skip_bad=skip_bad, encoding=encoding
    )
    if as_default:
        registry.set_default(added.name)
    words = added.words()
    if json:
        output.print_json({"name": added.name, "total": len(words), "digest": added.digest})
        return
    output.say(f"Installed {added.name}, with {len(words):,} words from {words[0]} to {words[-1]}.")
    if registry.default_name().lower() != added.name.lower():
        output.say(f"To make it your default: tilewright lexicon default {added.name}")


@lexicon.command()
def default(
    name: Annotated[str | None, Argument(metavar="[NAME]")] = None, json: options.Json = False
) -> None:
    """Show or set the list that is used when none is named.

    \b
    Example:
      tilewright lexicon default CSW21
    """
    from tilewright.lexicon import registry

    if name is not None:
        registry.set_default(name)
    chosen = registry.default_name()
    output.print_result(json, {"default": chosen}, f"The default word list is {chosen}.")


@lexicon.command()
def remove(name: editions.Name, json: options.Json = False) -> None:
    """Remove a word list. Saved games that were played with it can still use it.

    \b
    Example:
      tilewright lexicon remove CSW19
    """
    from tilewright.lexicon import registry

    registry.remove(name)
    output.print_result(json, {"removed": name}, f"Removed {name}.")


@lexicon.command()
def leaves(
    name: editions.Name,
    file: Annotated[str | None, Argument(metavar="[FILE]", help="A KLV2 file to install.")] = None,
    remove: Annotated[bool, Option("--remove", help="Remove the installed values.")] = False,
    tiles: options.TilesName = None,
    json: options.Json = False,
) -> None:
    """Show which leave values a list has, or install a file of them.

    No file is needed: a list in another language learns its own values when it is first used.

    \b
    Examples:
      tilewright lexicon leaves open
      tilewright lexicon leaves FRA24 FRA24.klv2
    """
    from tilewright.engine.leaves import default_leaves, install_leaves_file, remove_leaves

    if remove and file:
        raise InputError("give either a file or --remove")
    rules, words = options.rules_and_lexicon(None, tiles, None, name)
    if file:
        install_leaves_file(file, words, rules.tiles)
    elif remove:
        remove_leaves(words, rules.tiles)
    values = default_leaves(words, rules.tiles)
    in_bag = rules.tiles.alphabet.in_order(+rules.tiles.full_bag())
    singles = {tile: values[[tile]] for tile in in_bag}
    if json:
        output.print_json({"lexicon": words.name, "leaves": values.name, "tiles": singles})
        return
    output.say(f"{words.name} has {_KINDS_OF_VALUES[values.name]}. Kept alone, a tile is worth:")
    ranked = sorted(singles.items(), key=lambda item: -item[1])
    output.print_table(("Tile", ">Points"), ((tile, f"{value:.1f}") for tile, value in ranked))


@lexicon.command()
def network(
    name: editions.Name,
    file: Annotated[str | None, Argument(metavar="[FILE]", help="A network to install.")] = None,
    remove: Annotated[bool, Option("--remove", help="Remove the installed network.")] = False,
    rules: options.RulesName = None,
    tiles: options.TilesName = None,
    board: options.BoardName = None,
    json: options.Json = False,
) -> None:
    """Show which network a list has, or install one that `train --network` made.

    \b
    Examples:
      tilewright lexicon network open
      tilewright lexicon network FRA24 french.network
    """
    from tilewright.engine import network as networks
    from tilewright.engine.identity import trained_network_file

    if remove and file:
        raise InputError("give either a file or --remove")
    chosen, words = options.rules_and_lexicon(rules, tiles, board, name)
    if file:
        with error_source(file):
            networks.install_network(networks.Network.read(file), words, chosen)
    elif remove:
        networks.remove_network(words, chosen)
    installed = trained_network_file(words, chosen)
    if not networks.default_network(words, chosen):
        kind, text = None, "no network for this game, so the engine uses the win model"
    elif installed.exists():
        kind, text = "trained", f"a network of its own, in {installed}"
    else:
        kind, text = "bundled", "the bundled network"
    output.print_result(json, {"lexicon": words.name, "network": kind}, f"{words.name} has {text}")


@lexicon.command()
def stats(
    name: editions.OptionalList = None,
    tiles: options.TilesName = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Count a list's words by length.

    \b
    Example:
      tilewright lexicon stats open
    """
    chosen = editions.open_lexicon(name, tiles, encoding)
    counts = chosen.count_by_length()
    if json:
        output.print_json({"name": chosen.name, "total": len(chosen), "by_length": counts})
        return
    output.say(f"{chosen.name} has {len(chosen):,} words.")
    largest = max(counts.values())
    rows = ((n, f"{count:,}", "#" * round(40 * count / largest)) for n, count in counts.items())
    output.print_table((">Length", ">Words", ""), rows)


@lexicon.command()
def define(
    word: Annotated[str, Argument(metavar="WORD")],
    name: options.LexiconName = None,
    json: options.Json = False,
) -> None:
    """Show a word's definition, if the list came with any.

    \b
    Example:
      tilewright lexicon define ZYZZYVA --lexicon CSW21
    """
    chosen = options.chosen_lexicon(name, None)
    listed, definition = chosen.judge(word), chosen.define(word)
    spelled, standing = chosen._alphabet.spelling(word), "has no definition" if listed else "is not"
    missing = f"{standing} in the {chosen.name} word list."
    text = f"({chosen.name}): {definition}" if definition else missing
    result = {"acceptable": listed, "definition": definition, "lexicon": chosen.name}
    output.print_result(json, result, f"{spelled} {text}")


for _command in editions.COMMANDS:
    lexicon.command()(_command)
