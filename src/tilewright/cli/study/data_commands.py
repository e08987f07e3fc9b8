"""The commands for a player's cards, lists, anamonics and settings, and for moving them."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, cast

from typer import Argument, Option

from tilewright.cli import options, output
from tilewright.errors import InputError, unknown_name
from tilewright.wording import pluralize

Name = Annotated[str, Argument(metavar="NAME")]


def show_cards(
    letters: Annotated[str, Argument(metavar="[LETTERS]", help="Find this card.")] = "",
    order: Annotated[str, Option("--sort", metavar="ORDER", help="due, hardest or games.")] = "due",
    top: Annotated[int, Option(metavar="N", min=1, max=1_000_000, help="How many.")] = 30,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Show cards, with their history.

    \b
    Examples:
      tilewright study cards --sort hardest
      tilewright study cards RETAINS
    """
    from tilewright.site.study import progress, python_api

    if order not in (orders := ["due", "hardest", "games"]):
        raise unknown_name("order", order, orders, f"There are: {', '.join(orders)}.")
    with python_api.Study(player) as study:
        page = progress.list_cards(study._student, None, letters, cast(Any, order), 0, top)
    if json:
        output.print_json(page.model_dump(mode="json"))
        return
    rows = [
        (
            x.kind,
            "a position" if x.kind == "puzzles" else x.question,
            "set aside"
            if not x.due
            else "dormant"
            if x.dormant
            else f"{x.due.astimezone():%Y-%m-%d}",
            *(x.box, x.right, x.missed, x.wrong_guesses, x.lesson.why if x.lesson else ""),
        )
        for x in page.cards
    ]
    if rows:
        output.print_table(
            ("Kind", "Question", "Due", ">Box", ">Right", ">Missed", ">Wrong", ""), rows
        )
    output.say(f"{len(rows):,} of {pluralize(page.total, 'card')}.")


def show_lists(
    remove: Annotated[str | None, Option(metavar="NAME", help="Delete this one.")] = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Show the lists that you have saved. `words search list:NAME` shows, exports or prints one.

    \b
    Example:
      tilewright study lists
    """
    from tilewright.site.study.python_api import Study

    with Study(player) as study:
        if remove is not None:
            study.remove_list(remove)
        found = study.lists()
    if json:
        output.print_json({"lists": [one.model_dump(mode="json") for one in found]})
    elif found:
        rows = ((one.name, f"{one.size:,}", one.origin) for one in found)
        output.print_table(("Name", ">Words", "From"), rows)
    else:
        output.say("You have no saved lists. `tilewright study save-list` makes one.")


def save_list(
    name: Name,
    query: Annotated[list[str] | None, Argument(metavar="[QUERY]...")] = None,
    file: Annotated[
        str | None, Option(metavar="FILE", help="Text, CSV, XLSX, or a search that Zyzzyva saved.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Take the name from another.")] = False,
    encoding: options.Encoding = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Save what a search finds, or the words in a file, as a list of your own.

    \b
    Examples:
      tilewright study save-list "Q without U" "includes:Q not includes:U"
      tilewright study save-list Homework --file homework.txt
    """
    from tilewright.cli.word_results import join_query
    from tilewright.site.study import python_api
    from tilewright.study.words import read_saved_list

    if bool(query) == (file is not None):
        raise InputError("give either a search or a --file")
    with python_api.Study(player) as study:
        words = study.words
        if file:
            found, _, search = read_saved_list(file, words, encoding)
            origin = search or Path(file).name
        else:
            found = words.search(origin := join_query(query or ()))
        saved = show_lists.save(study._student, name, found, origin, replace=replace)
        notes = show_lists.notes_on(found, words)
    if json:
        output.print_json(saved.model_dump(mode="json") | {"notes": notes})
    else:
        output.say_wrapped(
            " ".join([f"Saved {saved.name}, of {pluralize(saved.size, 'word')}.", *notes])
        )


def show_anamonics(
    remove: Annotated[str | None, Option(metavar="STEM", help="Delete its phrase.")] = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Check your saved phrases against your word list. `words anamonic --save` adds one.

    \b
    Example:
      tilewright study anamonics
    """
    from tilewright.site.study.python_api import Study
    from tilewright.study.pages import anamonic_verdict

    with Study(player) as study:
        if remove is not None:
            study.remove_phrase(remove)
        found = study.phrases()
    if json:
        output.print_json({"anamonics": [one.model_dump(mode="json") for one in found]})
    elif found:
        rows = (
            (x.checked.stem, x.checked.marked, x.written_for, anamonic_verdict(x.checked))
            for x in found
        )
        output.print_table(("Stem", "Phrase", "Written for", f"In {found[0].checked_in}"), rows)
    else:
        output.say("You have saved no anamonics.")


def settings(
    lexicon: Annotated[
        str | None, Option(metavar="NAME", help='Your list; "" for the default.')
    ] = None,
    mark: Annotated[str | None, Option(metavar="NAME", help="Put # after words it lacks.")] = None,
    method: Annotated[str | None, Option(metavar="fsrs|cardbox", help="Of scheduling.")] = None,
    retention: Annotated[
        float | None, Option(metavar="R", help="FSRS aims at it: 0.7 to 0.99.")
    ] = None,
    from_games: Annotated[
        bool | None, Option("--from-games/--not-from-games", help="The site's reviews add cards.")
    ] = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Show or change your word list and your way of scheduling. Cards keep their history.

    \b
    Example:
      tilewright study settings --lexicon CSW24 --mark NWL23 --method cardbox
    """
    from tilewright.site.study.python_api import Study

    given = {"word_list": lexicon, "mark": mark, "method": method, "retention": retention}
    changes = {key: x for key, x in (given | {"from_games": from_games}).items() if x is not None}
    with Study(player) as study:
        now, name = study.configure(**changes), study.words.lexicon.name
        broken = [one for one in study.phrases() if not one.checked.holds]
    if json:
        output.print_json(now.model_dump())
        return
    output.say(f"Word list: {name}" + " (the default)" * (now.word_list != name))
    output.say(f"Marked against: {now.mark or 'none'}")
    output.say(
        f"Scheduling: FSRS, for {now.retention:.0%} recall"
        if now.method == "fsrs"
        else "Scheduling: cardbox"
    )
    output.say(f"Reviews on the site add cards: {'yes' if now.from_games else 'no'}")
    if broken:
        output.notice(
            f"Anamonics that do not hold in the {name} list: {len(broken)}. See `study anamonics`."
        )


def import_files(
    files: Annotated[list[str], Argument(metavar="FILE...")],
    kind: Annotated[
        str | None, Option(metavar="KIND", help="Of a cardbox's cards, if its name does not tell.")
    ] = None,
    encoding: options.Encoding = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Import Zyzzyva's cardboxes, lists, saved searches and quizzes, or an export.

    The files are only read, and a repeat adds nothing.

    \b
    Examples:
      tilewright study import sevens.zzq threes.zzs homework.txt
      tilewright study import Zyzzyva/quiz/data/NWL23/Anagrams.db
    """
    from tilewright.site.study.python_api import Study

    results = []
    with Study(player) as study:
        for file in options.expand_wildcards(files):
            imported = study.read(file, kind=cast(Any, kind), encoding=encoding)
            results.append({"file": file} | imported.model_dump())
            if not json:
                output.say(f"{file}, as {imported.kind}" if imported.kind else file)
                output.say_wrapped(imported.summary)
            for note in imported.notes:
                output.notice(note)
    if json:
        output.print_json({"files": results})


def export(
    file: Annotated[str, Argument(metavar="OUT.zip")],
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Write all of your cards, answers, lists, anamonics and settings, with cardboxes for Zyzzyva.

    \b
    Example:
      tilewright study export my-words.zip
    """
    from tilewright.site.study.python_api import Study

    with Study(player) as study:
        study.write(file)
    output.wrote(file, json)


COMMANDS: dict[str, Callable[..., None]] = {
    "cards": show_cards,
    "lists": show_lists,
    "save-list": save_list,
    "anamonics": show_anamonics,
    "settings": settings,
    "import": import_files,
    "export": export,
}
