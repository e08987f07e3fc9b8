"""The word judge."""

from typing import Annotated

import typer

from tilewright.cli import options, output


def judge(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="The words challenged.")],
    lexicon: options.LexiconName = None,
    tiles: options.TilesName = None,
    json: options.Json = False,
) -> None:
    """Rule on a play: one verdict for all of its words.

    Exits with 0 if the play is acceptable and 1 if it is not.

    \b
    Example:
      tilewright judge QI ZYZZYVA
    """
    chosen = options.chosen_lexicon(lexicon, options.chosen_rules(None, tiles, None))
    acceptable = chosen.judge(*words)
    if json:
        output.print_json({"acceptable": acceptable, "lexicon": chosen.name})
    else:
        verdict = "ACCEPTABLE" if acceptable else "NOT ACCEPTABLE"
        typer.secho(verdict, fg="green" if acceptable else "red", bold=True, nl=False)
        output.say(f" in the word list {chosen.name}: {' '.join(words).upper()}")
        if chosen.name == "open" and not acceptable:
            output.notice("open is unofficial and expurgated. See `tilewright lexicon` for others.")
    raise typer.Exit(0 if acceptable else 1)
