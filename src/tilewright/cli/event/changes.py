"""How the `event` commands store a change, ask for confirmation, and report with `--json`."""

import inspect
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import wraps
from pathlib import Path
from typing import Any

from tilewright.cli import output
from tilewright.cli.options import Json
from tilewright.errors import InputError
from tilewright.tournament.director import event_setup, undo
from tilewright.tournament.draft import NeedsConfirmationError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.event_file import EventFile


def change(file: Path | EventFile, decide: Callable[[Event], Action]) -> None:
    """Store the action that `decide` returns, and print its summary."""
    action = (EventFile(file) if isinstance(file, Path) else file).do(decide)
    output.say(f"{action.summary}." if action else "Nothing needed changing.")


def change_if_sure(
    file: Path | EventFile, decide: Callable[[Event, bool], Action], sure: bool
) -> None:
    """Like `change`, but ask the user at the terminal if the action needs confirming."""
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


def with_json(command: Callable[..., None]) -> Callable[..., None]:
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
        kept = EventFile(file)
        settings = {name: getattr(kept.event.settings, name) for name in event_setup.SETTING_NAMES}
        output.print_json({"actions": history_json(kept.actions)[before:], "settings": settings})

    flag = inspect.Parameter("json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Json)
    own = inspect.signature(command)
    run.__signature__ = own.replace(parameters=[*own.parameters.values(), flag])  # type: ignore[attr-defined]
    run.__annotations__ = command.__annotations__ | {"json": Json}
    return run
