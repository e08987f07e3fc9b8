"""The `event` commands that schedule and pair rounds."""

import re
from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Argument, Option

from tilewright.cli import output
from tilewright.cli.event import options
from tilewright.cli.event.changes import change_if_sure
from tilewright.cli.event.options import DivisionName, File, PlayerName, RoundNumber, Sure
from tilewright.cli.report_pages import print_section
from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.text import tidy
from tilewright.tournament import stage
from tilewright.tournament.director import event_setup, manual_pairing, rounds
from tilewright.tournament.event import Action, Event
from tilewright.tournament.event_file import EventFile
from tilewright.tournament.lookup import find_division
from tilewright.tournament.pages.common import PageScope
from tilewright.tournament.pages.pairings import board_sections
from tilewright.tournament.pairing.schedule import METHODS, describe_plan, plan_changes, plan_runs
from tilewright.wording import join_names


def schedule(
    file: File,
    count: Annotated[
        int | None, Argument(metavar="[ROUNDS]", help="Set the usual schedule for so many rounds.")
    ] = None,
    span: Annotated[
        str | None,
        Option("--for", metavar="4-6", help="The rounds to change; by default, all unpaired."),
    ] = None,
    method: options.MethodName = None,
    repeats: options.Repeats = None,
    lag: options.Lag = None,
    factor: options.Factor = None,
    swiss_order: options.Order = None,
    word_list: Annotated[
        str | None, Option("--lexicon", metavar="NAME", help="The word list of those rounds.")
    ] = None,
    final: Annotated[
        int | None, Option(metavar="GAMES", help="The length of the top two's final; 0 for none.")
    ] = None,
    division: DivisionName = None,
) -> None:
    """Show or set how each round is paired.

    \b
    Example:
      tilewright event schedule spring.event 8
    """
    if (found := re.fullmatch(r"(\d{1,3})(?:[-–](\d{1,3}))?", span or "0")) is None:
        raise MalformedError(f"--for takes a round or a span such as 4-6, not {quoted(span)}")
    words = word_list and tidy(word_list)
    changes = plan_changes(
        method, repeats=repeats, lag=lag, word_list=words, factor=factor, swiss_order=swiss_order
    )

    def decide(id: int, event: Event) -> Action:
        chosen = event.divisions[id]
        plans, due = chosen.schedule, stage.next_to_pair(event, chosen)
        if count is not None:
            plans = event_setup.propose_schedule(event, chosen, count)
        first = int(found[1]) or due
        last = int(found[2] or found[1]) or len(plans)
        if changes and not first <= last <= len(plans):
            fact = f"division {chosen.name} has {len(plans)} rounds, of which {due - 1} are paired"
            raise InputError(f"{fact}. Name some with --for, or give the number of rounds")
        plans = tuple(
            replace(x, **changes) if first <= n <= last else x for n, x in enumerate(plans, 1)
        )
        games = chosen.final if final is None else final
        return event_setup.change_division(event, chosen, {"schedule": plans, "final": games})

    event_file = EventFile(file)
    ids = [chosen.id for chosen in options.chosen_divisions(event_file.event, division)]
    for id in ids:  # so that an error in one division leaves all of them unchanged
        decide(id, event_file.event)
    for id in ids:
        event_file.do(partial(decide, id))
        chosen = event_file.event.divisions[id]
        runs = plan_runs(chosen.schedule)
        rows = [(label, describe_plan(plan), METHODS[plan.method][1]) for label, plan in runs]
        if chosen.final:
            rows.append(("Final", f"Best of {chosen.final}", "The top two play for first place."))
        output.say(f"Division {chosen.name}" + ("" if rows else " has no schedule yet."))
        if rows:
            output.print_table(["Round", "Method", ""], rows)
        breaks = sorted(set(event_file.event.settings.session_breaks))
        if breaks := [last for last in breaks if last < len(chosen.schedule)]:
            listed = join_names([str(last) for last in breaks], len(breaks))
            output.say(f"A break follows {'rounds' if breaks[1:] else 'round'} {listed}.")


def pair(
    file: File,
    method: options.MethodName = None,
    repeats: options.Repeats = None,
    lag: options.Lag = None,
    factor: options.Factor = None,
    swiss_order: options.Order = None,
    division: DivisionName = None,
    sure: Sure = False,
) -> None:
    """Pair the next round, by the schedule unless told otherwise.

    \b
    Example:
      tilewright event pair spring.event --method koth --repeats 1
    """
    changes = plan_changes(method, repeats=repeats, lag=lag, factor=factor, swiss_order=swiss_order)

    def decide(id: int, round: int, event: Event, sure: bool) -> Action:
        chosen, plan = event.divisions[id], None
        if changes and round <= len(chosen.schedule):
            plan = replace(chosen.schedule[round - 1], **changes)
        return rounds.pair_next_round(event, chosen, plan, round=round, sure=sure)

    event_file, refusals = EventFile(file), []
    divisions = options.chosen_divisions(event_file.event, division)
    for chosen in divisions:
        round = stage.next_to_pair(event_file.event, chosen)
        try:
            change_if_sure(event_file, partial(decide, chosen.id, round), sure)
        except InputError as error:  # one division that is behind must not hold up the others
            if round > len(chosen.schedule) + chosen.final:
                error.cause += f", as in: tilewright event schedule {file} {round}"
            prefix = f"division {chosen.name}: " if len(divisions) > 1 else ""
            refusals.append(f"{prefix}{error}")
        else:
            scope = PageScope(event_file.event, event_file.event.divisions[chosen.id], round)
            print_section(board_sections(scope)[0])
    if refusals:
        raise InputError(". ".join(refusals))


def meet(
    event: Event,
    who: PlayerName,
    opponent: Annotated[str, Argument(metavar="OPPONENT", help="Another player, or the word bye.")],
    round: Annotated[
        int | None, Option("--round", "-r", metavar="N", help="By default, the current round.")
    ] = None,
    division: DivisionName = None,
    sure: Sure = False,
) -> Action:
    """Pair two players by hand, or give one the bye.

    \b
    Example:
      tilewright event meet spring.event quill marsh
    """
    player = options.typed_player(event, who, division)
    chosen = event.divisions[player.division]
    is_bye = opponent.lower() == "bye"
    other = None if is_bye else options.typed_player(event, opponent, chosen.name)
    when = stage.current_round(event, chosen) if round is None else round
    return manual_pairing.pair_by_hand(event, when, player, other, sure=sure)


def seat(
    event: Event,
    who: PlayerName,
    starts: Annotated[bool, Option("--starts", help="This player goes first.")] = False,
    board: Annotated[int, Option(min=0, metavar="N", help="Move the game to this board.")] = 0,
    round: RoundNumber = None,
    division: DivisionName = None,
) -> Action:
    """Change who starts a game, or its board.

    \b
    Example:
      tilewright event seat spring.event quill --starts --board 3
    """
    round, player = options.typed_game(event, who, division, round)
    starter = player if starts else None
    return manual_pairing.set_starter_or_board(event, round, starter, player, board)


def unpair(
    event: Event,
    who: Annotated[
        str | None, Argument(metavar="[PLAYER]", help="Unpair only this player's game.")
    ] = None,
    round: Annotated[
        int | None, Option("--round", "-r", min=1, metavar="N", help="By default, the last paired.")
    ] = None,
    division: DivisionName = None,
    sure: Sure = False,
) -> Action:
    """Take back a round's pairings, or one game.

    \b
    Example:
      tilewright event unpair spring.event --round 4
    """
    player = None if who is None else options.typed_player(event, who, division)
    chosen = event.divisions[player.division] if player else find_division(event, division)
    when = round or max(stage.last_paired(event, chosen), 1)
    return manual_pairing.unpair(event, chosen, when, player, sure=sure)
