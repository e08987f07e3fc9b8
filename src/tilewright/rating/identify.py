"""Matches the players of events read from files to people, without asking anyone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tilewright.names import person_key
from tilewright.rating.linking import PlayerLinker
from tilewright.rating.namesakes import entrants_by_event
from tilewright.rating.people import People, RatingListing
from tilewright.rating.period import Period, RatedEntrant, sorted_by_date
from tilewright.wording import join_names

_MAX_NOTES = 200


def identify_people(
    periods: Iterable[Period], start: Sequence[RatingListing] = ()
) -> tuple[list[Period], People, list[str]]:
    """Work out who is who across events. Return the periods, the people, and notes on matches."""
    periods = sorted_by_date(_with_entrants(periods))
    events, about_namesakes = entrants_by_event(periods)
    people, with_namesakes = _linked(events, start, set())
    if with_namesakes:
        people, _ = _linked(events, start, with_namesakes)
    earliest = {
        people.at((event, entrant.id)): entrant.name
        for event, entrants in reversed(events.items())
        for entrant in entrants.values()
    }
    for id, name in earliest.items():
        if people.persons[id].name != name and not people.persons[id].start:
            people.change(id, name=name)
    notes = about_namesakes + _notes(people, {x.event: x.name for x in reversed(periods)})
    if (more := len(notes) - _MAX_NOTES) > 1:
        notes[_MAX_NOTES:] = [f"There are {more:,} more like these."]
    return periods, people, notes


def _with_entrants(periods: Iterable[Period]) -> list[Period]:
    """Fill in each period's missing event key and entrants, giving equal names the same id."""
    found, ids = [], dict[str, int]()
    for number, period in enumerate(periods):
        entrants = period.entrants or tuple(
            RatedEntrant(ids.setdefault(person_key(name), len(ids)), name)
            for name in period.players
        )
        found.append(replace(period, event=period.event or str(number), entrants=entrants))
    return found


def _linked(
    events: dict[str, dict[int, RatedEntrant]], start: Sequence[RatingListing], first: set[str]
) -> tuple[People, set[str]]:
    """Match every event's players to people, and return the people and a set of event keys.

    The set holds the events that showed two spellings to be two people. Events in `first` are
    matched first, and then events that have membership numbers.
    """

    def rank(event: str) -> tuple[bool, bool]:
        return event not in first, not any(entrant.membership for entrant in events[event].values())

    PlayerLinker(people := People()).set_start(start)
    linker = PlayerLinker(people)
    for event in sorted(events, key=rank):
        linker.link_event(event, list(events[event].values()))
    return people, linker.with_namesakes


def _notes(people: People, event_names: Mapping[str, str]) -> list[str]:
    notes = []
    stand_ins = defaultdict[int, list[str]](list)
    for (event, _), link in people.links.items():
        if link.doubt == "ambiguous":
            stand_ins[link.person].append(event_names[event])
    for person in people.persons.values():
        names = [person.name, *(link.name for link in people.links_of(person.id))]
        spellings = list({person_key(name): name for name in names}.values())
        if events := join_names(stand_ins.get(person.id, [])):
            notes.append(
                f"{person.name} of {events} could be more than one person, so is rated apart. "
                "Give a membership number, or spell the name as one of them does."
            )
        elif len(spellings) > 1:
            notes.append(f"{join_names(spellings, 10)} are rated as one person.")
    return notes
