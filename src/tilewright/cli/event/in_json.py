"""Gives `--json` to each command that changes an event."""

import inspect
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import wraps
from pathlib import Path
from typing import Any

from tilewright.cli import output
from tilewright.cli.event.options import opened
from tilewright.cli.options import Json
from tilewright.tournament.director import set_up, undoing
from tilewright.tournament.event import Action


def listed(actions: Sequence[Action]) -> list[dict[str, object]]:
    undone = undoing.undone(actions)
    return [
        {"number": n, "when": x.when, "who": x.who, "summary": x.summary, "undone": n in undone}
        for n, x in enumerate(actions, 1)
    ]


def with_json(command: Callable[..., None]) -> Callable[..., None]:
    """Its result is what the history gained, and the settings. Its words go to standard error."""

    @wraps(command)
    def run(*, file: Path, json: bool, **given: Any) -> None:  # noqa: ANN401
        if not json:
            command(file=file, **given)
            return
        before = len(opened(file).actions) if file.exists() else 0
        with redirect_stdout(sys.stderr):
            command(file=file, **given)
        kept = opened(file)
        settings = {name: getattr(kept.event.settings, name) for name in set_up.SETTINGS}
        output.print_json({"actions": listed(kept.actions)[before:], "settings": settings})

    flag = inspect.Parameter("json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Json)
    own = inspect.signature(command)
    run.__signature__ = own.replace(parameters=[*own.parameters.values(), flag])  # type: ignore[attr-defined]
    run.__annotations__ = command.__annotations__ | {"json": Json}
    return run
