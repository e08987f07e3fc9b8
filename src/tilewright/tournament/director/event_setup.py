"""Creates an event, and changes its settings and its divisions' schedules and prizes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tilewright.errors import IllegalError
from tilewright.tournament import stage
from tilewright.tournament.draft import Draft
from tilewright.tournament.event import Action, Event
from tilewright.tournament.models import Division, EventSettings, RoundPlan
from tilewright.tournament.pairing.schedule import (
    default_schedule,
    describe_plan,
    lagged_within_sessions,
    plan_runs,
)
from tilewright.tournament.setting_text import format_setting
from tilewright.wording import pluralize


def create_event(settings: EventSettings) -> Action:
    draft = Draft(Event())
    draft.add(settings)
    draft.add(Division(draft.new_id(), "A"))
    return draft.finish(f"Created {settings.name}")


def change_settings(event: Event, changes: Mapping[str, Any]) -> Action:
    draft, old = Draft(event), event.settings
    draft.change(old, **changes)
    parts = []
    for name, value in changes.items():
        if value != (was := getattr(old, name)):
            label = name.replace("_", " ")
            parts.append(f"{label} to {format_setting(value)} (from {format_setting(was)})")
    return draft.finish(f"Set {', '.join(parts)}")


def add_division(event: Event, name: str) -> Action:
    draft = Draft(event)
    draft.add(Division(draft.new_id(), name))
    return draft.finish(f"Added division {name}")


def remove_division(event: Event, division: Division) -> Action:
    draft = Draft(event)
    draft.remove(division)
    if seeding := event.seedings.get(division.id):
        draft.remove(seeding)
    return draft.finish(f"Removed division {division.name}")


def propose_schedule(event: Event, division: Division, rounds: int) -> tuple[RoundPlan, ...]:
    """Return the default schedule, but keep paired rounds' plans and every round's word list."""
    paired, old = stage.next_to_pair(event, division) - 1, division.schedule
    players = [player for player in event.field(division) if not player.absence(paired + 1)]
    apart = any(map(event.settings.keeps_teams_apart, range(paired + 1, rounds + 1)))
    plans = default_schedule(len(players), rounds, paired, apart)
    plans = lagged_within_sessions(plans, event.settings)
    kept = (*old, *[RoundPlan("manual")] * rounds)
    return tuple(
        kept[index] if index < paired else replace(plan, word_list=kept[index].word_list)
        for index, plan in enumerate(plans)
    )


def change_division(event: Event, division: Division, changes: Mapping[str, Any]) -> Action:
    """Change a division's fields. A new schedule does not alter rounds that are already paired."""
    draft = Draft(event)
    new, paired = draft.change(division, **changes), stage.last_paired(event, division)
    if stage.is_final(division, paired) and len(new.schedule) != len(division.schedule):
        raise IllegalError("the final has begun. Unpair it before changing the number of rounds")
    if new.schedule and paired > len(new.schedule) + new.final:
        raise IllegalError(f"{paired} rounds have been paired, so there cannot be fewer")
    if new.final and not stage.is_final(division, paired) and paired > len(new.schedule):
        raise IllegalError(f"{paired} rounds have been paired, and the final must follow them")
    plans = "; ".join(f"{rounds} {describe_plan(plan)}" for rounds, plan in plan_runs(new.schedule))
    final = f"ends with a final of {pluralize(new.final, 'game')}" if new.final else "has no final"
    caps = f"at {format_setting(new.spread_caps)}" if new.spread_caps else "as the event does"
    caps = "in no round" if set(new.spread_caps) == {0} else caps
    spread = "the event's spread" if new.bye_spread is None else f"a spread of {new.bye_spread}"
    parts = {
        "name": f"is now called {new.name}",
        "schedule": f"plays {pluralize(len(new.schedule), 'round')} ({plans[:300]})",
        "final": final,
        "prizes": f"has {pluralize(len(new.prizes), 'prize')}",
        "bands": f"has prize bands ending at {format_setting(new.bands)}",
        "rating_system": "is rated by " + (new.rating_system or "the event's system"),
        "spread_caps": f"caps spread {caps}",
        "bye_spread": f"gives a bye {spread}",
    }
    what = [text for name, text in parts.items() if getattr(new, name) != getattr(division, name)]
    return draft.finish(f"Division {division.name} {', and '.join(what)}")
