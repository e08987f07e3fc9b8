"""The commands of `event`, in the order in which a director needs them."""

from collections.abc import Callable

from typer import Typer

from tilewright.cli.event import general, players, rounds, scores
from tilewright.cli.event.changes import with_json

event = Typer(
    no_args_is_help=True,
    help="""Run a tournament from the terminal, in one file.

    \b
    Examples:
      tilewright event new spring.event "name=Spring Open" date=2031-03-14
      tilewright event add spring.event roster.csv
      tilewright event schedule spring.event 8
      tilewright event pair spring.event
      tilewright event score spring.event quill 412 marsh 377
      tilewright event show spring.event standings
      tilewright event export spring.event naspa
    """,
)

_COMMANDS: dict[str, Callable[..., None]] = {
    "new": general.new,
    "import": general.import_event,
    "set": general.set_settings,
    "add": players.add,
    "fill": players.fill,
    "edit": players.edit,
    "remove": players.remove,
    "check-in": players.check_in,
    "split": players.split,
    "classes": players.classes,
    "schedule": rounds.schedule,
    "prize": general.prize,
    "pair": rounds.pair,
    "meet": rounds.meet,
    "seat": rounds.seat,
    "unpair": rounds.unpair,
    "score": scores.score,
    "clear": scores.clear,
    "forfeit": scores.forfeit,
    "award": scores.award,
    "penalty": scores.penalty,
    "withdraw": players.withdraw,
    "return": players.bring_back,
    "show": general.show,
    "history": general.history,
    "undo": general.undo,
    "export": general.export,
}
for name, command in _COMMANDS.items():
    event.command(name, context_settings={"ignore_unknown_options": name == "score"})(
        command if name in ("show", "history", "export") else with_json(command)
    )
