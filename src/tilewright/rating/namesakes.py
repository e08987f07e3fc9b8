"""Uses ratings to tell apart players who share a name and have no membership numbers.

Where both play in one event, the importer has called them "Jo Smith" and "Jo Smith (2)". Where only
one plays, the file says just "Jo Smith", whichever of them it is.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tilewright.names import person_key, strip_namesake_number
from tilewright.rating.period import Period, RatedEntrant
from tilewright.wording import join_names

_CLEARLY_NEARER = 200  # rating points


def entrants_by_event(
    periods: Sequence[Period],
) -> tuple[dict[str, dict[int, RatedEntrant]], list[str]]:
    """Return each event's players by id, and notes on any whose name two people share.

    A "Jo Smith" who plays without her namesake becomes "Jo Smith (2)" if that rating is nearer.
    """
    namesakes = defaultdict[str, dict[str, float | None]](dict)  # their ratings, by plain name
    together = set[tuple[str, str]]()  # each event and name where namesakes both play
    everyone = [(period, entrant) for period in periods for entrant in period.entrants]
    for period, entrant in everyone:
        name = entrant.name
        if not entrant.membership and (plain := strip_namesake_number(name)) != name:
            namesakes[key := person_key(plain)][name] = _rating(period, entrant)
            together.add((period.event, key))
    for period, entrant in everyone if together else ():
        if (period.event, key := person_key(entrant.name)) in together:
            namesakes[key][entrant.name] = _rating(period, entrant)
    events, notes = defaultdict[str, dict[int, RatedEntrant]](dict), list[str]()
    for period, entrant in everyone:
        key, name = person_key(entrant.name), entrant.name
        if key in namesakes and not entrant.membership and (period.event, key) not in together:
            nearest = _nearest(_rating(period, entrant), namesakes[key])
            entrant = replace(entrant, name=nearest or name)
            why = "by rating" if nearest else "since no rating says which"
            choices = join_names(sorted({name, *namesakes[key]}), 4, "or")
            doubt = f"{name} of {period.name} could be {choices}"
            notes.append(f"{doubt}, and is rated as {entrant.name}, {why}.")
        events[period.event][entrant.id] = entrant
    return events, notes


def _rating(period: Period, entrant: RatedEntrant) -> float | None:
    return period.players[entrant.name].rating


def _nearest(rating: float | None, others: dict[str, float | None]) -> str | None:
    """Return the name in `others` whose rating is nearest to `rating`, if by a clear margin."""
    gaps = sorted((abs(rating - x), name) for name, x in others.items() if rating and x)
    is_clear = len(gaps) == len(others) > 1 and gaps[1][0] - gaps[0][0] >= _CLEARLY_NEARER
    return gaps[0][1] if is_clear else None
