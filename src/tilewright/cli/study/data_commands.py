"""The `study` commands that show, import and export a player's cards, lists and settings."""

from pathlib import Path
from typing import Annotated, Any, cast

from typer import Argument, Option, Typer

import tilewright
from tilewright.cli import options, output
from tilewright.cli.word_results import join_query
from tilewright.errors import InputError, unknown_name
from tilewright.wording import pluralize

commands = Typer()


@commands.command("cards")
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
    from tilewright.site.study import progress

    if order not in (orders := ["due", "hardest", "games"]):
        raise unknown_name("order", order, orders)
    with tilewright.Study(player) as study:
        page = progress.list_cards(study._student, None, letters, cast(Any, order), 0, top)
    if json:
        output.print_json(page.model_dump(mode="json"))
        return
    rows = []
    for card in page.cards:
        question = "a position" if card.kind == "puzzles" else card.question
        due = card.due and ("dormant" if card.dormant else f"{card.due.astimezone():%Y-%m-%d}")
        counts = card.box, card.right, card.missed, card.wrong_guesses
        why = card.lesson.why if card.lesson else ""
        rows.append((card.kind, question, due or "set aside", *counts, why))
    if rows:
        headings = "Kind", "Question", "Due", ">Box", ">Right", ">Missed", ">Wrong", ""
        output.print_table(headings, rows)
    output.say(f"{len(rows):,} of {pluralize(page.total, 'card')}.")


@commands.command("lists")
def show_lists(
    remove: Annotated[str | None, Option(metavar="NAME", help="Delete this list.")] = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Show your saved lists. `words search list:NAME` shows or exports a list's words.

    \b
    Example:
      tilewright study lists
    """
    with tilewright.Study(player) as study:
        if remove is not None:
            study.remove_list(remove)
        found = study.lists()
    if json:
        output.print_json({"lists": [x.model_dump(mode="json") for x in found]})
    elif found:
        rows = ((x.name, f"{x.size:,}", x.origin) for x in found)
        output.print_table(("Name", ">Words", "From"), rows)
    else:
        output.say("You have no saved lists. `tilewright study save-list` makes one.")


@commands.command()
def save_list(
    name: Annotated[str, Argument(metavar="NAME")],
    query: Annotated[list[str] | None, Argument(metavar="[QUERY]...")] = None,
    file: Annotated[
        str | None, Option(metavar="FILE", help="Text, CSV, XLSX, or a search that Zyzzyva saved.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Replace a list of this name.")] = False,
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
    from tilewright.site.study import saved_lists
    from tilewright.study.words import read_saved_list

    if bool(query) == (file is not None):
        raise InputError("give either a search or a --file")
    with tilewright.Study(player) as study:
        words = study.words
        if file:
            found, _, search = read_saved_list(file, words, encoding)
            origin = search or Path(file).name
        else:
            found = words.search(origin := join_query(query or ()))
        saved = saved_lists.save_list(study._student, name, found, origin, replace=replace)
        notes = saved_lists.notes_on_unknown_words(found, words)
    if json:
        output.print_json(saved.model_dump(mode="json") | {"notes": notes})
    else:
        summary = f"Saved {saved.name}, of {pluralize(saved.size, 'word')}."
        output.say_wrapped(" ".join([summary, *notes]))


@commands.command("anamonics")
def show_anamonics(
    remove: Annotated[str | None, Option(metavar="STEM", help="Delete this stem's phrase.")] = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Check your saved anamonics against your word list. `words anamonic --save` adds one.

    \b
    Example:
      tilewright study anamonics
    """
    from tilewright.study.pages import anamonic_verdict

    with tilewright.Study(player) as study:
        if remove is not None:
            study.remove_phrase(remove)
        found = study.phrases()
    if json:
        output.print_json({"anamonics": [x.model_dump(mode="json") for x in found]})
    elif found:
        rows = (
            (x.checked.stem, x.checked.marked, x.written_for, anamonic_verdict(x.checked))
            for x in found
        )
        output.print_table(("Stem", "Phrase", "Written for", f"In {found[0].checked_in}"), rows)
    else:
        output.say("You have saved no anamonics.")


@commands.command()
def settings(
    lexicon: Annotated[
        str | None, Option(metavar="NAME", help='Your word list, or "" for the default.')
    ] = None,
    mark: Annotated[str | None, Option(metavar="NAME", help="Put # on words not in it.")] = None,
    method: Annotated[str | None, Option(metavar="fsrs|cardbox", help="The scheduler.")] = None,
    retention: Annotated[
        float | None, Option(metavar="R", help="The recall that FSRS aims at: 0.7 to 0.99.")
    ] = None,
    from_games: Annotated[
        bool | None, Option("--from-games/--not-from-games", help="Make cards from game reviews.")
    ] = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Show or change your word list and scheduling method. Cards keep their history.

    \b
    Example:
      tilewright study settings --lexicon CSW24 --mark NWL23 --method cardbox
    """
    given = {"word_list": lexicon, "mark": mark, "method": method, "retention": retention}
    changes = {key: x for key, x in (given | {"from_games": from_games}).items() if x is not None}
    with tilewright.Study(player) as study:
        chosen, name = study.configure(**changes), study.words.lexicon.name
        broken = [x for x in study.phrases() if not x.checked.holds]
    if json:
        output.print_json(chosen.model_dump())
        return
    output.say(f"Word list: {name}" + ("" if chosen.word_list == name else " (the default)"))
    output.say(f"Marked against: {chosen.mark or 'none'}")
    fsrs = f"FSRS, for {chosen.retention:.0%} recall"
    output.say(f"Scheduling: {fsrs if chosen.method == 'fsrs' else 'cardbox'}")
    output.say(f"Reviews on the site add cards: {'yes' if chosen.from_games else 'no'}")
    if broken:
        advice = "See `study anamonics`."
        output.notice(f"Anamonics that do not hold in the {name} list: {len(broken)}. {advice}")


@commands.command("import")
def import_files(
    files: Annotated[list[str], Argument(metavar="FILE...")],
    kind: Annotated[
        str | None, Option(metavar="KIND", help="A cardbox's kind, if its name does not say.")
    ] = None,
    encoding: options.Encoding = None,
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Import Zyzzyva's cardboxes, lists, saved searches and quizzes, or an export.

    The files are not changed, and importing one twice adds nothing.

    \b
    Examples:
      tilewright study import sevens.zzq threes.zzs homework.txt
      tilewright study import Zyzzyva/quiz/data/NWL23/Anagrams.db
    """
    results = []
    with tilewright.Study(player) as study:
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


@commands.command()
def export(
    file: Annotated[str, Argument(metavar="OUT.zip")],
    player: options.Player = None,
    json: options.Json = False,
) -> None:
    """Export your cards, answers, lists, anamonics and settings, with cardboxes for Zyzzyva.

    \b
    Example:
      tilewright study export my-words.zip
    """
    with tilewright.Study(player) as study:
        study.write(file)
    output.wrote(file, json)
