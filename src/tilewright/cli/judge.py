"""The `judge` command, which rules on a challenge or runs a word judge's station."""

from typing import Annotated

import typer

from tilewright.cli import options, output
from tilewright.cli.editions import open_lexicon
from tilewright.errors import MalformedError


def judge(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORD...", help="The words challenged.")
    ] = None,
    station: Annotated[
        bool, typer.Option("--station", help="Run a full-screen judge for a tournament.")
    ] = False,
    name: Annotated[str, typer.Option(metavar="TEXT", help="The station's name.")] = "",
    log: Annotated[bool, typer.Option("--log", help="Show the stations' challenges.")] = False,
    file: Annotated[
        str | None, typer.Option("--output", "-o", metavar="OUT.csv", help="Save the whole log.")
    ] = None,
    lexicon: options.LexiconName = None,
    tiles: options.TilesName = None,
    encoding: options.Encoding = None,
    json: options.Json = False,
) -> None:
    """Rule on a challenged play, giving one verdict for all of its words.

    Exits with 0 if the play is acceptable and 1 if it is not. A station first asks for the
    password that will be needed to leave it.

    \b
    Examples:
      tilewright judge QI ZYZZYVA
      tilewright judge --station --lexicon NWL23 --name "Hall A"
      tilewright judge --log
    """
    if bool(words) + station + log != 1 or (file and not log) or (name and not station):
        raise MalformedError("name the words to judge, or else give --station or --log")
    if log:
        from tilewright.cli.judge_station import show_log

        return show_log(lexicon, file, json)
    chosen = open_lexicon(lexicon, tiles, encoding)
    if not words:
        from tilewright.cli.judge_station import run_station

        return run_station(chosen, name)
    acceptable = chosen.judge(*words)
    if json:
        output.print_json({"acceptable": acceptable, "lexicon": chosen.name})
    else:
        verdict = "ACCEPTABLE" if acceptable else "NOT ACCEPTABLE"
        typer.secho(verdict, fg="green" if acceptable else "red", bold=True, nl=False)
        output.say(f" in the {chosen.name} word list: {chosen._alphabet.spelling(' '.join(words))}")
        if chosen.name == "open" and not acceptable:
            output.notice("open is unofficial and expurgated. See `tilewright lexicon` for others.")
    raise typer.Exit(0 if acceptable else 1)
