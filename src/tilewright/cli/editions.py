"""The commands that make, compare and export word lists."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tilewright.cli import options, output

if TYPE_CHECKING:
    from tilewright.lexicon.lexicon import Lexicon
    from tilewright.lexicon.recipes import Recipe

Name = Annotated[str, Argument(metavar="NAME")]
List = Annotated[str, Argument(metavar="NAME|FILE")]
OptionalList = Annotated[str | None, Argument(metavar="[NAME|FILE]")]
Replace = Annotated[bool, Option("--replace", help="Replace any list that has this name.")]
_Many = list[str] | None
_MAX_WORDS_SHOWN = 200


def make(
    name: Name,
    base: Annotated[
        str | None, Option("--from", metavar="NAME|FILE", help="The list to start from.")
    ] = None,
    join: Annotated[
        _Many, Option(metavar="NAME|FILE", help="Add all of this list's words.")
    ] = None,
    long_words: Annotated[
        str | None, Option(metavar="NAME|FILE", help="Take long words only from this list.")
    ] = None,
    above: Annotated[int, Option(metavar="N", help="Long words have over N letters.")] = 9,
    correct: Annotated[
        _Many, Option(metavar="NAME|FILE", help="Apply a published correction, or a file of them.")
    ] = None,
    add: Annotated[_Many, Option(metavar="WORDS", help="Words to add.")] = None,
    delete: Annotated[_Many, Option(metavar="WORDS", help="Words to delete.")] = None,
    since: Annotated[
        str | None, Option(metavar="DATE", help="When --add and --delete come into force.")
    ] = None,
    expurgate: Annotated[_Many, Option(metavar="FILE", help="Leave out this file's words.")] = None,
    on: Annotated[
        str | None, Option(metavar="DATE", help="Keep the list as it stands on this day.")
    ] = None,
    replace: Replace = False,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Make and install an edition: a word list derived from other lists.

    Lists are joined first, then corrections apply in order, and expurgation comes last. Most
    options may repeat. An edition made --from itself extends its own recipe.

    \b
    Examples:
      tilewright lexicon make SOWPODS --from TWL98 --join OSW
      tilewright lexicon make OWL2-1 --from OWL2 --correct "OWL2 corrections" --long-words LWL
      tilewright lexicon make SCHOOL --from NWL23 --expurgate offensive.txt
      tilewright lexicon make CLUB --from CLUB --add YEET --since 2031-01-01
    """
    from tilewright.lexicon import editions, registry
    from tilewright.study.words import Words, read_saved_list

    first = open_lexicon(base, None, encoding)
    saved_lists = (read_saved_list(file, Words(first), encoding) for file in expurgate or ())
    left_out = [word for saved in saved_lists for word in saved.words]
    own = add or (), delete or (), since
    recipe = editions.create_recipe(
        name, first._data, join or (), long_words, above, correct or (), own, left_out, on, encoding
    )
    amends = base is not None and registry.same_name(base, name) and bool(first.recipe)
    _install_and_report(name, recipe, replace or amends, json)


def remake(name: Name, json: options.Json = False) -> None:
    """Rebuild an edition of a word list, from the installed versions of its source lists.

    \b
    Example:
      tilewright lexicon remake SCHOOL
    """
    from tilewright.lexicon import editions

    _install_and_report(open_lexicon(name).name, editions.refresh_recipe(name), True, json)


def recipe(name: Name, json: options.Json = False) -> None:
    """Show how an edition was made.

    \b
    Example:
      tilewright lexicon recipe SCHOOL
    """
    chosen = open_lexicon(name)
    if json:
        output.print_json({"name": chosen.name, "steps": chosen.recipe})
        return
    for step in chosen.recipe or [f"{chosen.name} was not made from other lists."]:
        output.say_wrapped(step)


def corrections(name: OptionalList = None, json: options.Json = False) -> None:
    """List the published corrections that the Scrabble FAQ records, or show one's words.

    \b
    Examples:
      tilewright lexicon corrections
      tilewright lexicon corrections OWL2
    """
    from tilewright.lexicon.corrections import load_corrections, published_corrections

    found = published_corrections() if name is None else load_corrections(name)
    if json:
        output.print_json({"corrections": list(map(vars, found))})
    elif name is None:
        rows = ((item.name, item.since, len(item.add), len(item.delete)) for item in found)
        output.print_table(("Correction", "From", ">Adds", ">Deletes"), rows)
    else:
        for item in found:
            output.say(item.title)
            for verb, words in (("Adds", item.add), ("Deletes", item.delete)):
                output.say_wrapped(f"{verb}: {' '.join(words) or 'nothing'}", 2)


def compare(
    first: List,
    second: List,
    every: Annotated[bool, Option("--all", help="List every word that differs.")] = False,
    tiles: options.TilesName = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Show the words that the second list adds and removes, and both sizes by length.

    \b
    Example:
      tilewright lexicon compare NWL20 NWL23
    """
    from tilewright.cli.report_pages import print_page
    from tilewright.study.pages import comparison_page

    found = open_lexicon(first, tiles, encoding).compare(open_lexicon(second, tiles, encoding))
    if json:
        output.print_json(asdict(found))
        return
    longest = max(len(found.added), len(found.removed))
    print_page(comparison_page(found, longest if every else _MAX_WORDS_SHOWN))
    if longest > _MAX_WORDS_SHOWN and not every:
        output.notice("--all lists every word.")


def export(
    name: List,
    file: Annotated[str, Argument(metavar="OUT.txt|OUT.kwg")],
    mark: options.Mark = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Write a list as text, with any definitions, or as a KWG for MAGPIE, Macondo and wolges.

    \b
    Examples:
      tilewright lexicon export CLUB CLUB.kwg
      tilewright lexicon export CSW24 marked.txt --mark NWL23
    """
    chosen = open_lexicon(name, None, encoding)
    chosen.write(file, mark=None if mark is None else open_lexicon(mark, None, encoding))
    text = f"Wrote the {len(chosen):,} words of {chosen.name} to {file}."
    output.print_result(json, {"file": file, "total": len(chosen)}, text)


def playability(
    name: OptionalList = None,
    games: Annotated[int, Option(metavar="N", help="Games of self-play.")] = 200_000,
    seed: Annotated[int, Option(metavar="N", help="Makes the draws repeatable.")] = 1,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Count how often each word is played, for the playability order of searches.

    \b
    Example:
      tilewright lexicon playability NWL23 --games 2000000
    """
    from tilewright.study.playability import count_playability
    from tilewright.study.words import Words

    words = Words(name)
    count_playability(words._index, games, seed=seed, threads=threads)
    top = words.search("limit-playability:10", sort="playability")
    text = f"Counted {games:,} games of {words.lexicon.name}. Most played: {' '.join(top)}."
    result = {"name": words.lexicon.name, "games": games, "most_played": top}
    output.print_result(json, result, text)


def open_lexicon(
    name: str | None, tiles: str | None = None, encoding: str | None = None
) -> "Lexicon":
    """Open an installed list, or a file with the tiles and encoding that the options name."""
    from tilewright.lexicon.lexicon import Lexicon
    from tilewright.tiles.catalogue import load_tile_set

    tile_set = None if tiles is None else load_tile_set(tiles, encoding)
    return Lexicon.load(name, tiles=tile_set, encoding=encoding)


def _install_and_report(name: str, recipe: "Recipe", replace: bool, json: bool) -> None:
    from tilewright.lexicon import editions

    reports = editions.install_edition(name, recipe, replace=replace)
    edition = open_lexicon(name)
    if json:
        found = {"name": edition.name, "total": len(edition), "digest": edition.digest}
        output.print_json(found | {"steps": edition.recipe, "warnings": reports})
        return
    for step in edition.recipe:
        if step not in reports:
            output.say_wrapped(step)
    output.say(f"Installed {edition.name}, with {len(edition):,} words.")
    for report in reports:
        output.notice(report)


COMMANDS = (make, remake, recipe, corrections, compare, export, playability)
