"""Takes a whole sheet of results into an event that is under way: all of it, or none."""

from collections.abc import Sequence

from tilewright.errors import IllegalError, MalformedError, located, quoted, unknown_name
from tilewright.sheets.cells import person_key
from tilewright.sheets.reading import read_sheets
from tilewright.tournament.director.results import Result, put_score, round_to_enter
from tilewright.tournament.draft import Draft
from tilewright.tournament.event import Action, Event
from tilewright.tournament.files.importing import read_result_rows
from tilewright.tournament.files.reading import Reading
from tilewright.tournament.files.result_sheets import ADVICE, ResultRow, round_number
from tilewright.tournament.wording import counted


def read_sheet(content: bytes, source: str) -> tuple[list[ResultRow], list[str]]:
    """Its rows, and any warnings."""
    reading = Reading("")
    reading.source = source
    with located(source):
        if (rows := read_result_rows(reading, read_sheets(content))) is None:
            raise MalformedError(ADVICE)
    return rows, reading.warnings


def enter_sheet(event: Event, rows: Sequence[ResultRow], source: str, *, sure: bool) -> Action:
    """Results that are there already are left alone, so a growing sheet can be read again."""
    draft, players = Draft(event), {person_key(one.name): one for one in event.players.values()}
    new = 0
    for row in (row for row in rows if row.kind == "game" and row.scores):
        with located(source, row.line):
            if stranger := next((x for x in row.names if person_key(x) not in players), None):
                raise unknown_name("player", stranger, [one.name for one in players.values()], "")
            one, other = (players[person_key(name)] for name in row.names)
            own = (
                round_to_enter(draft.event, one, other, correcting=False) if not row.round else None
            )
            if (round := own or round_number(row.round)) is None:
                raise MalformedError(f"the round, {quoted(row.round)}, is not a number")
            game = draft.event.seats(round).get(one.id)
            if game is None or game.opponent(one.id) != other.id:
                raise IllegalError(f"{one.name} and {other.name} are not paired in round {round}")
            new += game.pending
            put_score(draft, Result(round, one, row.scores[0], row.scores[1]), sure=sure)
    return draft.done(f"Entered {counted(new, 'result')} from {source}")
