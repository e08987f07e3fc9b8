"""The commands of `event`, in the order in which a director needs them."""

from typer import Typer

from tilewright.cli.event import general, players, publish, rounds, scores
from tilewright.cli.event.changes import stores_action, with_json
from tilewright.cli.table_options import Command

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
      tilewright event publish spring.event --to sftp://ada@example.org/~/www/spring
    """,
)

_COMMANDS: dict[str, Command] = {
    "new": general.new,
    "import": publish.offering_tsh_destination(general.import_event),
    "set": general.set_settings,
    "add": players.add,
    "fill": players.fill,
    "edit": stores_action(players.edit),
    "remove": stores_action(players.remove),
    "check-in": players.check_in,
    "split": stores_action(players.split),
    "classes": stores_action(players.classes),
    "schedule": rounds.schedule,
    "prize": stores_action(general.prize),
    "pair": rounds.pair,
    "meet": stores_action(rounds.meet),
    "seat": stores_action(rounds.seat),
    "unpair": stores_action(rounds.unpair),
    "score": scores.score,
    "clear": stores_action(scores.clear),
    "forfeit": stores_action(scores.forfeit),
    "award": stores_action(scores.award),
    "penalty": stores_action(scores.penalty),
    "withdraw": stores_action(players.withdraw),
    "return": stores_action(players.bring_back),
    "show": general.show,
    "history": general.history,
    "undo": general.undo,
    "export": general.export,
    "publish": publish.publish,
}
for name, command in _COMMANDS.items():
    event.command(name, context_settings={"ignore_unknown_options": name == "score"})(
        command if name in ("show", "history", "export", "publish") else with_json(command)
    )
