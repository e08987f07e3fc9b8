"""The `study` command: it shows a player's progress, and gathers the subcommands."""

import typer

import tilewright
from tilewright.cli import options, output
from tilewright.cli.study import data_commands, quiz_commands
from tilewright.errors import InputError

study = typer.Typer(rich_markup_mode=None)
study.add_typer(quiz_commands.commands)
study.add_typer(data_commands.commands)


@study.callback(invoke_without_command=True)
def overview(
    context: typer.Context, player: options.Player = None, json: options.Json = False
) -> None:
    """Take quizzes and manage flashcards. With no subcommand, show your progress.

    \b
    Examples:
      tilewright study quiz anagrams "length:7 probability:100"
      tilewright study add hooks length:2
      tilewright study quiz
      tilewright study learn final.gcg --side Ada
      tilewright study import Anagrams.db
    """
    if context.invoked_subcommand is not None:
        if player is not None or json:
            raise InputError(f"options go after {context.invoked_subcommand}, not before it")
        return
    from tilewright.cli.report_pages import print_section
    from tilewright.site.study.progress import progress_page

    with tilewright.Study(player) as player_study:
        progress = player_study.progress()
        quizzes = [x for x in player_study.quizzes() if not x.over]
        broken = [x.checked.stem for x in player_study.phrases() if not x.checked.holds]
    if json:
        listed = [quiz.model_dump(mode="json") for quiz in quizzes]
        output.print_json(progress.model_dump(mode="json") | {"quizzes": listed})
        return
    whose = "Your studies" if player_study._is_guest else f"The studies of {player_study.player}"
    output.say(f"{whose}, in {progress.word_list}")
    output.say()
    if progress.decks:
        rows = (
            (x.title, *(f"{n:,}" for n in (x.due, x.new, x.cards, x.dormant, x.set_aside)))
            for x in progress.decks
        )
        output.print_table(("Cards", ">Due", ">New", ">In all", ">Dormant", ">Set aside"), rows)
    else:
        output.say('No cards yet. Try: tilewright study add anagrams "length:7 probability:100"')
    for section in progress_page(progress).sections:
        output.say()
        print_section(section)
    if quizzes:
        output.say_apart("Unfinished quizzes, which `tilewright study resume ID` continues")
        left = (
            (x.id[:5], f"{x.asked:,} of {x.total:,}" if x.total else f"{x.asked:,}", x.title)
            for x in quizzes
        )
        output.print_table(("ID", ">Asked", "Quiz"), left)
    if broken:
        stems = " ".join(broken)
        output.say_wrapped(f"Anamonics that do not hold in {progress.word_list}: {stems}")
