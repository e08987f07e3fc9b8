"""The commands that search a word list."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from tilewright.cli import options, output
from tilewright.cli.word_results import join_query, show_search, syntax_lines

if TYPE_CHECKING:
    from tilewright.study.words import Words

words = typer.Typer(rich_markup_mode=None, no_args_is_help=True)
Letters = Annotated[str, Argument(metavar="LETTERS")]
Sort = Annotated[
    str,
    Option(
        metavar="ORDER", help="length, alphabetical, probability, playability, alphagram or points."
    ),
]
Output = Annotated[
    str | None,
    Option("--output", "-o", metavar="FILE", help="Save as .txt, .csv, .xlsx, or .html to print."),
]
Every = Annotated[bool, Option("--all", help="Show all that are found, and not the first 200.")]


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
    every: Every = False,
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
    show_search(join_query(query), sort, every, file, _opened(lexicon, mark, player), json)


def _matching(name: str, about: str, example: str) -> None:
    def command(
        letters: Letters,
        sort: Sort = "length",
        every: Every = False,
        file: Output = None,
        mark: options.Mark = None,
        lexicon: options.LexiconName = None,
        json: options.Json = False,
    ) -> None:
        from tilewright.study.query import SearchTerm

        show_search(str(SearchTerm(name, letters)), sort, every, file, _opened(lexicon, mark), json)

    wild = "? or . is any letter, * any run of letters, and [ABC] one of those."
    command.__doc__ = f"{about}\n\n{wild}\n\n\b\nExample:\n  tilewright words {name} {example}"
    words.command(name)(command)


_matching("anagram", "Find the words of all these tiles.", '"RETINA?"')
_matching("subanagram", "Find the words of some or all of these tiles.", '"QUIZ?"')
_matching("pattern", "Find the words that have these letters in this order.", '"Q?*S"')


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
    from dataclasses import asdict

    from tilewright.cli.report_pages import print_section
    from tilewright.study.pages import validity_lines, word_page

    opened = _opened(lexicon, mark)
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

    opened = _opened(lexicon)
    found = opened.stem(letters)
    if json:
        output.print_json(vars(found))
        return
    output.say(
        f"{stem_name(found)} takes {found.letters or 'nothing'} in the {opened.lexicon.name} list."
    )
    for section in stem_page(found).sections if found.words else ():
        print_section(section)


@words.command()
def stems(
    length: Annotated[int, Option(metavar="N", help="Their number of letters.")] = 6,
    top: Annotated[int, Option(metavar="N", help="How many.")] = 100,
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

    opened = _opened(lexicon)
    found = opened.stems(length, top)
    if json:
        output.print_json({"stems": list(map(vars, found))})
    else:
        print_section(stems_page(found).sections[0])


@words.command()
def anamonic(
    letters: Annotated[str, Argument(metavar="STEM")],
    phrase: Annotated[list[str] | None, Argument(metavar="[PHRASE]...")] = None,
    save: Annotated[bool, Option("--save", help="Keep it with your studies.")] = False,
    lexicon: options.LexiconName = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Check a phrase against a stem's letters, and suggest words for those that it lacks.

    \b
    Examples:
      tilewright words anamonic TSUNAMI
      tilewright words anamonic TSUNAMI coastal harm --save
    """
    from dataclasses import asdict

    from tilewright.study.pages import anamonic_verdict

    typed = " ".join(phrase or ())
    opened = _saved(letters, typed, lexicon, player) if save else _opened(lexicon)
    found = opened.compose(letters, typed)
    if json:
        output.print_json(
            asdict(found.checked)
            | {"words": [x.word for x in found.words], "endings": found.endings}
        )
        return
    letters = found.checked.letters or "nothing"
    output.say(f"{found.checked.stem} takes {letters} in the {opened.lexicon.name} list.")
    if phrase:
        output.say_wrapped(anamonic_verdict(found.checked) + " It is saved." * save)
    for title, items in (
        ("Words that fit", [x.word for x in found.words]),
        ("To finish it" if phrase else "Whole phrases", found.endings),
    ):
        if items:
            output.say_apart(f"{title}")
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
    """The newcomer's sheet of two- and three-letter words.

    \b
    Example:
      tilewright words sheet --output short-words.html --lexicon NWL23
    """
    from dataclasses import asdict

    from tilewright.cli.report_pages import print_page, write_for_printing
    from tilewright.reports.rendering import render_document
    from tilewright.study.word_sheets import newcomers_sheet

    opened = _opened(lexicon, mark)
    page = newcomers_sheet(opened)
    if file is not None:
        write_for_printing(file, render_document("Word sheet", page), json)
    elif json:
        output.print_json(asdict(page))
    else:
        print_page(page)


def _saved(stem: str, phrase: str, lexicon: str | None, player: str | None) -> "Words":
    """Returns the list that it was checked in: by default, that of their studies."""
    from tilewright.site.study import anamonics, python_api

    with python_api.Study(player) as study:
        opened = study._student.words_in(lexicon)
        earlier = [
            one.checked.phrase for one in anamonics.list_anamonics(study._student, opened, stem)
        ]
        saved = anamonics.save_anamonic(study._student, opened, stem, phrase)
    for replaced in set(earlier) - {saved.checked.phrase}:
        output.notice(f"It replaces your earlier phrase: {replaced}")
    return opened


def _opened(lexicon: str | None, mark: str | None = None, player: str | None = None) -> "Words":
    """The player's studies, which are slow to load, are opened only for a list that they saved."""
    from dataclasses import replace

    from tilewright.study.words import Words
    from tilewright.tiles.catalogue import is_file_name

    def saved_list(name: str) -> Iterable[str]:
        from tilewright.site.study.python_api import Study

        with Study(player) as study:
            return study._student.saved_words(name)

    found = Words(lexicon, mark=mark)
    in_file = found._sources.saved_list
    found._sources = replace(
        found._sources,
        saved_list=lambda name: (in_file if is_file_name(name) else saved_list)(name),
    )
    return found
