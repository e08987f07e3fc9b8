"""How the `event` commands store a change, ask for confirmation, and report with `--json`."""

import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Any

from tilewright.cli import output
from tilewright.cli.event.options import File
from tilewright.cli.options import Json
from tilewright.cli.table_options import Command
from tilewright.errors import InputError
from tilewright.tournament.director import undo
from tilewright.tournament.draft import NeedsConfirmationError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.event_file import EventFile
from tilewright.tournament.setting_text import MEANINGS


def change(file: Path | EventFile, decide: Callable[[Event], Action]) -> None:
    """Store the change to a tournament that `decide` returns, and print its summary."""
    action = (EventFile(file) if isinstance(file, Path) else file).do(decide)
    output.say(f"{action.summary}." if action else "Nothing needed changing.")


def change_if_sure(
    file: Path | EventFile, decide: Callable[[Event, bool], Action], sure: bool
) -> None:
    """Store the change that `decide` returns, first asking the user if it needs confirming."""
    try:
        change(file, lambda event: decide(event, sure))
    except NeedsConfirmationError as doubt:
        if not sys.stdin.isatty():
            raise InputError(f"{doubt}. If that is right, add --yes") from None
        output.say(f"{str(doubt)[0].upper()}{str(doubt)[1:]}.")
        if input("Go ahead? [y/N] ").strip().lower() not in ("y", "yes"):
            raise InputError("nothing was changed") from None
        change(file, lambda event: decide(event, True))


def history_json(actions: Sequence[Action]) -> list[dict[str, object]]:
    undone = undo.undone_numbers(actions)
    return [
        {"number": n, "when": x.when, "who": x.who, "summary": x.summary, "undone": n in undone}
        for n, x in enumerate(actions, 1)
    ]


def stores_action(decide: Callable[..., Action]) -> Command:
    """Turn a function that returns a change to a tournament into a command that stores it.

    The command takes the event's file in place of the function's `event`. If it has `--yes`, it may
    ask for confirmation.
    """

    @wraps(decide)
    def run(*, file: Path, **given: Any) -> None:  # noqa: ANN401
        if "sure" in given:
            sure = given.pop("sure")
            change_if_sure(file, lambda event, sure: decide(event, sure=sure, **given), sure)
        else:
            change(file, lambda event: decide(event, **given))

    event, *options = signature(decide).parameters.values()
    return _with_parameters(run, [event.replace(name="file", annotation=File), *options])


def with_json(command: Command) -> Command:
    """Add `--json` to a command, to print its new actions and the settings as JSON.

    The command's usual output then goes to standard error.
    """

    @wraps(command)
    def run(*, file: Path, json: bool, **given: Any) -> None:  # noqa: ANN401
        if not json:
            command(file=file, **given)
            return
        before = len(EventFile(file).actions) if file.exists() else 0
        with redirect_stdout(sys.stderr):
            command(file=file, **given)
        after = EventFile(file)
        settings = {name: getattr(after.event.settings, name) for name in MEANINGS}
        output.print_json({"actions": history_json(after.actions)[before:], "settings": settings})

    flag = Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=Json)
    return _with_parameters(run, [*signature(command).parameters.values(), flag])


def _with_parameters(command: Command, parameters: list[Parameter]) -> Command:
    """Set the parameters that Typer sees in a command."""
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command
