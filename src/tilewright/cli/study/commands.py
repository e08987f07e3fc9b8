"""The `study` command: its overview, and the table of its subcommands."""

import typer

from tilewright.cli import options, output
from tilewright.cli.study import data_commands, quiz_commands
from tilewright.errors import InputError

study = typer.Typer(rich_markup_mode=None)


@study.callback(invoke_without_command=True)
def overview(
    context: typer.Context, player: options.Player = None, json: options.Json = False
) -> None:
    """Quizzes and cards. Alone, it shows your progress and what is due.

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
    from tilewright.site.study.python_api import Study

    with Study(player) as own:
        progress, quizzes = own.progress(), [x for x in own.quizzes() if not x.over]
        broken = [one.checked.stem for one in own.phrases() if not one.checked.holds]
    if json:
        listed = [quiz.model_dump(mode="json") for quiz in quizzes]
        output.print_json(progress.model_dump(mode="json") | {"quizzes": listed})
        return
    whose = "Your studies" if own.player.startswith("Guest") else f"The studies of {own.player}"
    output.say(f"{whose}, in {progress.word_list}")
    output.say()
    if progress.decks:
        rows = (
            (x.title, *(f"{n:,}" for n in (x.due, x.new, x.cards, x.dormant, x.set_aside)))
            for x in progress.decks
        )
        output.print_table(("Cards", ">Due", ">New", ">In all", ">Dormant", ">Set aside"), rows)
    else:
        output.say(
            'There are no cards yet. Try: tilewright study add anagrams "length:7 probability:100"'
        )
    for section in progress_page(progress).sections:
        output.say()
        print_section(section)
    if quizzes:
        output.say_apart("Quizzes to go on with, by `tilewright study resume ID`")
        left = (
            (x.id[:5], f"{x.asked:,}" + f" of {x.total or 0:,}" * bool(x.total), x.title)
            for x in quizzes
        )
        output.print_table(("ID", ">Asked", "Quiz"), left)
    if broken:
        output.say_wrapped(
            f"Anamonics that do not hold in {progress.word_list}: {' '.join(broken)}"
        )


for _name, _command in (quiz_commands.COMMANDS | data_commands.COMMANDS).items():
    study.command(_name)(_command)
