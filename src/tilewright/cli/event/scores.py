"""The `event` commands that enter results, forfeits and penalties."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from tilewright.cli import output
from tilewright.cli.event import options
from tilewright.cli.event.changes import change_if_sure
from tilewright.cli.event.options import DivisionName, File, PlayerName, RoundNumber, Sure
from tilewright.cli.table_options import RESULT_OPTIONS, reads_tables
from tilewright.errors import AmbiguousError, IllegalError, InputError, MalformedError, error_source
from tilewright.files.text import decode_text
from tilewright.sheets.options import ReadOptions
from tilewright.tournament import stage
from tilewright.tournament.director import results
from tilewright.tournament.draft import ResultConflictError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.event_file import EventFile
from tilewright.tournament.files.spreadsheets import score_entry
from tilewright.tournament.files.spreadsheets.results import read_results
from tilewright.tournament.lookup import get_game
from tilewright.tournament.standings import final_warning, player_record
from tilewright.wording import pluralize

_FORM = "PLAYER SCORE OPPONENT SCORE [SPREAD], or PLAYER SCORE SCORE"
_WORDS = "A high word may follow a score, as (QUIZZED 118)."
_WHO, _SCORE = r"(#?\d+|[^\d\s-]\S*(?: [^\d\s(-]\S*)*)", r"(-?\d{1,9})(?: \(([^()]*)\))?"
_LINE = re.compile(rf"{_WHO} {_SCORE}(?: {_WHO})? {_SCORE}(?: ([-+]?\d{{1,9}}))?")


@reads_tables(*RESULT_OPTIONS)
def score(
    file: File,
    result: Annotated[
        list[str] | None, Argument(metavar="[RESULT]", help=f"{_FORM}. {_WORDS}")
    ] = None,
    sheet: Annotated[
        Path | None, Option(metavar="FILE", help="Take a whole sheet of results.")
    ] = None,
    correct: Annotated[bool, Option("--correct", help="Replace a result that is there.")] = False,
    round: RoundNumber = None,
    division: DivisionName = None,
    sure: Sure = False,
    *,
    table: ReadOptions,
) -> None:
    """Enter a result. With none given, read one from each line that is typed.

    \b
    Examples:
      tilewright event score spring.event quill 412 marsh 377
      tilewright event score spring.event --round 3 --correct quill 421 marsh 377
    """
    event_file = EventFile(file)
    if sheet:
        with options.open_spreadsheet(sheet, table) as sheets:
            rows = read_results(sheets, bye_spread=event_file.event.settings.bye_spread)
        enter = partial(score_entry.enter_sheet, rows=rows, source=sheet.name)
        change_if_sure(event_file, lambda event, is_sure: enter(event, sure=is_sure), sure)
        return
    if result:
        _enter(event_file, " ".join(result), round, division, correct, sure)
        return
    typed, refused = sys.stdin.isatty(), 0
    if typed:
        output.say(f"Type {_FORM}. An empty line ends.")
    for number, line in enumerate(_lines(typed), 1):
        try:
            with error_source(line=None if typed else number):
                if isinstance(line, bytes):
                    line = decode_text(line, "a result", table.encoding)
                if line.strip():
                    _enter(event_file, line, round, division, correct, sure, typed=typed)
        except InputError as error:
            output.print_error(str(error))
            refused += not typed
    if refused:
        lines = pluralize(refused, "line was", "lines were")
        raise InputError(f"{lines} refused; the others were entered")


def _lines(typed: bool) -> Iterator[str | bytes]:
    if not typed:
        yield from sys.stdin.buffer  # as bytes, since a file's encoding may not be the locale's
    with suppress(EOFError):
        while typed and (line := input("score> ").strip()):
            yield line


def _enter(
    event_file: EventFile,
    line: str,
    round: int | None,
    division: str | None,
    correct: bool,
    sure: bool,
    *,
    typed: bool = False,
) -> None:
    if not (found := _LINE.fullmatch(" ".join(line[:400].split()))):
        raise MalformedError(f"a result is {_FORM}")
    player = options.typed_player(event_file.event, found[1], division)
    chosen = event_file.event.divisions[player.division]
    other = options.typed_player(event_file.event, found[4], chosen.name) if found[4] else None
    try:
        when = round or results.round_to_enter(event_file.event, player, other, correcting=correct)
    except AmbiguousError as error:
        raise AmbiguousError(f"{error}. Add --round") from None
    words, spread = (found[3] or "", found[6] or ""), int(found[7]) if found[7] else None
    scores = int(found[2]), int(found[5])
    result = results.ScoreEntry(when, player, *scores, other.id if other else None, spread, words)

    def decide(event: Event, sure: bool) -> Action:
        if typed and not sure:  # only a person is likely to enter a slip twice
            results.check_not_repeated(event, result)
        try:
            return results.enter_score(event, result, replacing=None if correct else (), sure=sure)
        except ResultConflictError as error:
            raise IllegalError(f"{error}. To replace it, add --correct") from None

    change_if_sure(event_file, decide, sure)
    event = event_file.event
    latest = max(when, stage.last_played(event, chosen))
    ids = get_game(event, when, player).players
    lines = [player_record(event, event.players[id], latest) for id in ids]
    parts = [f"{line.player.name} is {line.summary}" for line in lines]
    if doubt := final_warning(event, chosen):
        output.notice(doubt)
    left = len(stage.pending_games(event, chosen, when))
    rest = f" {left} to come." if left else f" That completes {stage.round_name(chosen, when)}."
    output.say(f"  {'; '.join(parts)}.{'' if correct else rest}")


def clear(
    event: Event, who: PlayerName, round: RoundNumber = None, division: DivisionName = None
) -> Action:
    """Take back a result or a forfeit.

    \b
    Example:
      tilewright event clear spring.event quill
    """
    return results.clear_result(event, *options.typed_game(event, who, division, round))


def forfeit(
    event: Event,
    who: PlayerName,
    round: RoundNumber = None,
    division: DivisionName = None,
    sure: Sure = False,
) -> Action:
    """Record that a player forfeits one game.

    \b
    Example:
      tilewright event forfeit spring.event quill
    """
    return results.forfeit(event, *options.typed_game(event, who, division, round), sure=sure)


def award(
    event: Event,
    who: PlayerName,
    result: Annotated[
        Literal["win", "loss", "tie", "nothing"],
        Argument(metavar="RESULT", help="win, loss, tie or nothing."),
    ],
    spread: Annotated[int, Option(metavar="POINTS", help="Below 0 for a loss.")] = 0,
    round: RoundNumber = None,
    division: DivisionName = None,
) -> Action:
    """Give a player a win, loss, tie or nothing for a round in which they have no opponent.

    \b
    Example:
      tilewright event award spring.event quill win --spread 50
    """
    round, player = options.typed_game(event, who, division, round)
    return results.award_round(event, round, player, results.KINDS_BY_OUTCOME[result], spread)


def penalty(
    event: Event,
    who: PlayerName,
    points: Annotated[
        int, Argument(metavar="POINTS", help="To take off their spread; 0 lifts the penalty.")
    ],
    round: RoundNumber = None,
    division: DivisionName = None,
) -> Action:
    """Penalise a player's spread.

    \b
    Example:
      tilewright event penalty spring.event quill 50
    """
    return results.penalise(event, *options.typed_game(event, who, division, round), points)
