"""The `words` commands, which search a word list and work on stems and anamonics."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Annotated

import typer
from typer import Argument, Option

import tilewright
from tilewright.cli import options, output
from tilewright.cli.word_results import join_query, show_search, syntax_lines

words = typer.Typer(rich_markup_mode=None, no_args_is_help=True)
Letters = Annotated[str, Argument(metavar="LETTERS")]
_ORDERS = "length, alphabetical, probability, playability, alphagram or points."
Sort = Annotated[str, Option(metavar="ORDER", help=_ORDERS)]
Output = Annotated[
    str | None,
    Option("--output", "-o", metavar="FILE", help="Save as .txt, .csv, .xlsx, or .html to print."),
]
ShowAll = Annotated[bool, Option("--all", help="Show every word, not just the first 200.")]


@words.callback()
def overview() -> None:
    """Search a word list, and work on stems and anamonics.

    \b
    Examples:
      tilewright words anagram RETINA?
      tilewright words search "length:7 includes:Q not includes:U"
      tilewright words show CRAB
      tilewright words stem TISANE
    """


@words.command()
def search(
    query: Annotated[
        list[str], Argument(metavar="QUERY...", help="See `tilewright words syntax`.")
    ],
    sort: Sort = "length",
    show_all: ShowAll = False,
    file: Output = None,
    mark: options.Mark = None,
    lexicon: options.LexiconName = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Find the words that meet every condition.

    \b
    Examples:
      tilewright words search length:7 probability:1-100
      tilewright words search "pattern:[JQXZ]* not takes-suffix:S" --output awkward.html
      tilewright words search threes.zzs
    """
    show_search(join_query(query), sort, show_all, file, _open_words(lexicon, mark, player), json)


def _add_pattern_command(name: str, about: str, example: str) -> None:
    def command(
        letters: Letters,
        sort: Sort = "length",
        show_all: ShowAll = False,
        file: Output = None,
        mark: options.Mark = None,
        lexicon: options.LexiconName = None,
        json: options.Json = False,
    ) -> None:
        from tilewright.study.query import SearchTerm

        query = str(SearchTerm(name, letters))
        show_search(query, sort, show_all, file, _open_words(lexicon, mark), json)

    wild = "? or . is any letter, * any run of letters, and [ABC] one of those."
    command.__doc__ = f"{about}\n\n{wild}\n\n\b\nExample:\n  tilewright words {name} {example}"
    words.command(name)(command)


_add_pattern_command("anagram", "Find the words made of all these tiles.", '"RETINA?"')
_add_pattern_command("subanagram", "Find the words made of some or all of these tiles.", '"QUIZ?"')
_add_pattern_command("pattern", "Find the words that have these letters in this order.", '"Q?*S"')


@words.command()
def syntax() -> None:
    """Show every condition of a search.

    \b
    Example:
      tilewright words syntax
    """
    print("\n".join(syntax_lines()))


@words.command()
def show(
    word: Annotated[str, Argument(metavar="WORD")],
    mark: options.Mark = None,
    lexicon: options.LexiconName = None,
    json: options.Json = False,
) -> None:
    """Show a word's anagrams, hooks, extensions and other relatives.

    \b
    Example:
      tilewright words show CRAB
    """
    from tilewright.cli.report_pages import print_section
    from tilewright.study.pages import validity_lines, word_page

    opened = _open_words(lexicon, mark)
    about = opened.about(word)
    if json:
        output.print_json(asdict(about))
        return
    for line in validity_lines(about, opened.lexicon.name):
        output.say_wrapped(line)
    for section in word_page(about).sections:
        output.say()
        print_section(section)


@words.command()
def stem(letters: Letters, lexicon: options.LexiconName = None, json: options.Json = False) -> None:
    """Show the letters that make a word with a stem, and those words.

    \b
    Example:
      tilewright words stem TISANE
    """
    from tilewright.cli.report_pages import print_section
    from tilewright.study.pages import stem_name, stem_page

    opened = _open_words(lexicon)
    found = opened.stem(letters)
    if json:
        output.print_json(vars(found))
        return
    taken = found.letters or "nothing"
    output.say(f"{stem_name(found)} takes {taken} in the {opened.lexicon.name} list.")
    for section in stem_page(found).sections if found.words else ():
        print_section(section)


@words.command()
def stems(
    length: Annotated[int, Option(metavar="N", help="The length of the stems.")] = 6,
    top: Annotated[int, Option(metavar="N", help="How many stems to list.")] = 100,
    lexicon: options.LexiconName = None,
    json: options.Json = False,
) -> None:
    """List the most useful stems.

    \b
    Example:
      tilewright words stems --length 7 --top 20
    """
    from tilewright.cli.report_pages import print_section
    from tilewright.study.pages import stems_page

    opened = _open_words(lexicon)
    found = opened.stems(length, top)
    if json:
        output.print_json({"stems": list(map(vars, found))})
    else:
        print_section(stems_page(found).sections[0])


@words.command()
def anamonic(
    letters: Annotated[str, Argument(metavar="STEM")],
    phrase: Annotated[list[str] | None, Argument(metavar="[PHRASE]...")] = None,
    save: Annotated[bool, Option("--save", help="Save the phrase.")] = False,
    lexicon: options.LexiconName = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Check an anamonic against the letters that its stem takes, and suggest words for any missed.

    \b
    Examples:
      tilewright words anamonic TSUNAMI
      tilewright words anamonic TSUNAMI coastal harm --save
    """
    from tilewright.study.pages import anamonic_verdict

    typed = " ".join(phrase or ())
    opened = _save_anamonic(letters, typed, lexicon, player) if save else _open_words(lexicon)
    found = opened.compose(letters, typed)
    suggested = [suggestion.word for suggestion in found.words]
    if json:
        output.print_json(asdict(found.checked) | {"words": suggested, "endings": found.endings})
        return
    letters = found.checked.letters or "nothing"
    output.say(f"{found.checked.stem} takes {letters} in the {opened.lexicon.name} list.")
    if phrase:
        output.say_wrapped(anamonic_verdict(found.checked) + (" It is saved." if save else ""))
    endings_title = "To finish it" if phrase else "Whole phrases"
    for title, items in (("Words that fit", suggested), (endings_title, found.endings)):
        if items:
            output.say_apart(title)
            output.say_wrapped(opened.lexicon._alphabet.lower(", ".join(items)), 2)


@words.command()
def sheet(
    file: Annotated[
        str | None, Option("--output", "-o", metavar="OUT.html", help="Write a page to print.")
    ] = None,
    mark: options.Mark = None,
    lexicon: options.LexiconName = None,
    json: options.Json = False,
) -> None:
    """Show or print the newcomer's sheet of two- and three-letter words.

    \b
    Example:
      tilewright words sheet --output short-words.html --lexicon NWL23
    """
    from tilewright.cli.report_pages import print_page, write_for_printing
    from tilewright.reports.rendering import render_document
    from tilewright.study.word_sheets import newcomers_sheet

    opened = _open_words(lexicon, mark)
    page = newcomers_sheet(opened)
    if file is not None:
        write_for_printing(file, render_document("Word sheet", page), json)
    elif json:
        output.print_json(asdict(page))
    else:
        print_page(page)


def _save_anamonic(
    stem: str, phrase: str, lexicon: str | None, player: str | None
) -> "tilewright.Words":
    """Save an anamonic, and return the word list it was checked in (by default, the player's)."""
    from tilewright.site.study import anamonics

    with tilewright.Study(player) as study:
        opened = study._student.words_in(lexicon)
        earlier = anamonics.list_anamonics(study._student, opened, stem)
        saved = anamonics.save_anamonic(study._student, opened, stem, phrase)
    for replaced in {x.checked.phrase for x in earlier} - {saved.checked.phrase}:
        output.notice(f"It replaces your earlier phrase: {replaced}")
    return opened


def _open_words(
    lexicon: str | None, mark: str | None = None, player: str | None = None
) -> "tilewright.Words":
    """Open a word list. The slow database is opened only if a search names a saved list."""
    from tilewright.tiles.catalogue import is_file_name

    opened = tilewright.Words(lexicon, mark=mark)
    read_file = opened._sources.saved_list

    def saved_list(name: str) -> Iterable[str]:
        if is_file_name(name):
            return read_file(name)
        with tilewright.Study(player) as study:
            return study._student.saved_words(name)

    opened._sources = replace(opened._sources, saved_list=saved_list)
    return opened
