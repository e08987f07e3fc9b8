"""Commands about the schedule and the pairings."""

import re
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

from tilewright.cli import output
from tilewright.cli.event import options
from tilewright.cli.event.options import (
    Division,
    File,
    Round,
    Sure,
    Who,
    do,
    do_if_sure,
    opened,
    player,
)
from tilewright.cli.pages import print_section
from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.text import tidy
from tilewright.tournament import pieces, stage
from tilewright.tournament.director import by_hand, rounds, set_up
from tilewright.tournament.director.lookup import division_named
from tilewright.tournament.event import Action, Event
from tilewright.tournament.pages.pairings import by_board
from tilewright.tournament.pages.parts import Scope
from tilewright.tournament.pairing.schedule import METHODS, method_named, runs, step_in_words


def schedule(
    file: File,
    count: Annotated[
        int | None, Argument(metavar="[ROUNDS]", help="Propose and set a schedule of so many.")
    ] = None,
    span: Annotated[
        str | None, Option("--for", metavar="4-6", help="The rounds to change; else all to come.")
    ] = None,
    method: options.Method = None,
    repeats: options.Repeats = None,
    lag: options.Lag = None,
    factor: options.Factor = None,
    word_list: Annotated[
        str | None, Option("--lexicon", metavar="NAME", help="The word list of those rounds.")
    ] = None,
    final: Annotated[
        int | None, Option(metavar="GAMES", help="Between the top two; 0 for none.")
    ] = None,
    division: Division = None,
) -> None:
    """Show or set how each round is paired.

    \b
    Example:
      tilewright event schedule spring.event 8
    """
    if (found := re.fullmatch(r"(\d{1,3})(?:[-–](\d{1,3}))?", span or "0")) is None:
        raise MalformedError(f"--for takes a round or a span such as 4-6, not {quoted(span)}")
    changes: dict[str, Any] = {
        "repeats": repeats,
        "lag": lag,
        "word_list": word_list and tidy(word_list),
    }
    changes = _step_changes(method, **changes, factor=factor)

    def decide(id: int, event: Event) -> Action:
        field = event.divisions[id]
        steps = field.schedule if count is None else set_up.proposed(event, field, count)
        first = int(found[1]) or stage.next_to_pair(event, field)
        last = int(found[2] or found[1]) or len(steps)
        if changes and not first <= last <= len(steps):
            raise InputError(
                f"division {field.name} has {len(steps)} rounds, of which "
                f"{stage.next_to_pair(event, field) - 1} are paired. Name some with --for, or give "
                "the number of rounds"
            )
        steps = tuple(
            replace(x, **changes) if first <= n <= last else x for n, x in enumerate(steps, 1)
        )
        return set_up.change_division(
            event, field, {"schedule": steps, "final": field.final if final is None else final}
        )

    kept = opened(file)
    ids = [field.id for field in options.divisions(kept.event, division)]
    for id in ids:  # so that a refusal for one leaves them all as they were
        decide(id, kept.event)
    for id in ids:
        kept.do(partial(decide, id))
        field = kept.event.divisions[id]
        rows = [
            (span, step_in_words(step), METHODS[step.method][1])
            for span, step in runs(field.schedule)
        ]
        rows += [("Final", f"Best of {field.final}", "The top two play for first place.")] * bool(
            field.final
        )
        output.say(f"Division {field.name}" + (" has no schedule yet." if not rows else ""))
        if rows:
            output.print_table(["Round", "Method", ""], rows)


def pair(
    file: File,
    method: options.Method = None,
    repeats: options.Repeats = None,
    lag: options.Lag = None,
    factor: options.Factor = None,
    division: Division = None,
    sure: Sure = False,
) -> None:
    """Pair the next round, by the schedule unless told otherwise.

    \b
    Example:
      tilewright event pair spring.event --method koth --repeats 1
    """
    changes = _step_changes(method, repeats=repeats, lag=lag, factor=factor)

    def decide(id: int, round: int, event: Event, sure: bool) -> Action:
        field, step = event.divisions[id], None
        if changes and round <= len(field.schedule):
            step = replace(field.schedule[round - 1], **changes)
        return rounds.pair(event, field, step, round=round, sure=sure)

    kept, refusals = opened(file), []
    fields = options.divisions(kept.event, division)
    for field in fields:
        round = stage.next_to_pair(kept.event, field)
        try:
            do_if_sure(kept, partial(decide, field.id, round), sure)
        except InputError as error:  # one division that is behind must not hold up the others
            if round > len(field.schedule) + field.final:
                error.cause += f", as in: tilewright event schedule {file} {round}"
            refusals.append(f"division {field.name}: {error}" if len(fields) > 1 else str(error))
        else:
            print_section(
                by_board(Scope(kept.event, [kept.event.divisions[field.id]], round)).sections[0]
            )
    if refusals:
        raise InputError(". ".join(refusals))


def meet(
    file: File,
    who: Who,
    opponent: Annotated[str, Argument(metavar="OPPONENT", help="Another player, or the word bye.")],
    round: Annotated[
        int | None, Option("--round", "-r", metavar="N", help="Else the one to be played.")
    ] = None,
    division: Division = None,
    sure: Sure = False,
) -> None:
    """Pair two players by hand, or give one the bye.

    \b
    Example:
      tilewright event meet spring.event quill marsh
    """

    def decide(event: Event, sure: bool) -> Action:
        one = player(event, who, division)
        field = event.divisions[one.division]
        other = None if opponent.lower() == "bye" else player(event, opponent, field.name)
        when = stage.in_play(event, field) if round is None else round
        return by_hand.pair_by_hand(event, when, one, other, sure=sure)

    do_if_sure(opened(file), decide, sure)


def seat(
    file: File,
    who: Who,
    starts: Annotated[bool, Option("--starts", help="This player goes first.")] = False,
    board: Annotated[int, Option(min=0, metavar="N", help="Move the game here.")] = 0,
    round: Round = None,
    division: Division = None,
) -> None:
    """Change who starts a game, or its board.

    \b
    Example:
      tilewright event seat spring.event quill --starts --board 3
    """

    def decide(event: Event) -> Action:
        one = player(event, who, division)
        return by_hand.rearrange(
            event, options.round_of(event, one, round), one if starts else None, one, board
        )

    do(opened(file), decide)


def unpair(
    file: File,
    who: Annotated[str | None, Argument(metavar="[PLAYER]", help="Only this one's game.")] = None,
    round: Annotated[
        int | None, Option("--round", "-r", min=1, metavar="N", help="Else the last paired.")
    ] = None,
    division: Division = None,
    sure: Sure = False,
) -> None:
    """Take back a round's pairings, or one game.

    \b
    Example:
      tilewright event unpair spring.event --round 4
    """

    def decide(event: Event, sure: bool) -> Action:
        one = None if who is None else player(event, who, division)
        field = event.divisions[one.division] if one else division_named(event, division)
        return by_hand.unpair(
            event, field, round or max(stage.last_paired(event, field), 1), one, sure=sure
        )

    do_if_sure(opened(file), decide, sure)


def _step_changes(method: str | None, **given: object) -> dict[str, Any]:
    """A new method starts from the usual settings."""
    changes = {name: value for name, value in given.items() if value is not None}
    usual = pieces.Step(method_named(method)) if method else None
    names = ("method", "repeats", "lag", "factor") if usual else ()
    return {name: getattr(usual, name) for name in names} | changes
