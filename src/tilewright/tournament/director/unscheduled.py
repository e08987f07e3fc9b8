"""Pairs a division that came from a file, and so has no schedule of its own."""

from tilewright.errors import InputError
from tilewright.tournament import stage
from tilewright.tournament.director.rounds import pair
from tilewright.tournament.director.set_up import change_division, change_settings
from tilewright.tournament.event import Event
from tilewright.tournament.pieces import Division, Step

_MOST_LAG = 3


def usual_lag(event: Event, field: Division, step: Step) -> int:
    """While results are still to come, the last whole standings are used."""
    behind = stage.next_to_pair(event, field) - stage.in_play(event, field)
    return behind if 0 < behind <= _MOST_LAG and "robin" not in step.method else 0


def pair_next(event: Event, field: Division, step: Step, rounds: int | None) -> None:
    """It changes the event. Without `rounds`, nobody can be known to have clinched a place."""
    round, rounds = stage.next_to_pair(event, field), rounds or len(field.schedule)
    if not rounds and step.method in ("chew", "cop"):
        raise InputError(
            f"{step.method} needs to know how many rounds the event has. Give --rounds"
        )
    if rounds and round > rounds:
        raise InputError(f"all {rounds} rounds have been paired. For another, give --rounds")
    schedule = (step,) * (rounds or max(round, stage.last_paired(event, field)))
    event.apply(change_division(event, field, {"schedule": schedule}))
    if not rounds:
        event.apply(change_settings(event, {"gibson": False}))
    event.apply(pair(event, event.divisions[field.id], sure=True))
