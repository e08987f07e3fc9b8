"""A rating list: one system applied to a history of events. Its ratings are never stored."""

import datetime
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from tilewright.errors import AmbiguousError, quoted, unknown_name
from tilewright.names import NameIndex, person_key
from tilewright.rating.people import People, PersonProfile, RatingListing, page_name
from tilewright.rating.period import Period, RatingChange, RatingRecord, sorted_by_date
from tilewright.rating.systems import SYSTEMS, get_system
from tilewright.wording import join_names


@dataclass(frozen=True)
class CareerEntry:
    """One event in a person's career, with its effect on their rating."""

    event: str
    date: datetime.date | None
    change: RatingChange


@dataclass
class Career:
    """One person's rating history on a list."""

    person: PersonProfile
    entries: list[CareerEntry] = field(default_factory=list)
    # Their record after each period that they entered, with its place in the list's order.
    records: list[tuple[int, RatingRecord]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def page(self) -> str:
        return self.person.parts[0].page

    @property
    def record(self) -> RatingRecord:
        return self.records[-1][1] if self.records else self._start

    @property
    def _start(self) -> RatingRecord:
        return self.person.start.record if self.person.start else RatingRecord()

    def record_before(self, place: int) -> RatingRecord:
        earlier = bisect_left(self.records, place, key=lambda placed: placed[0])
        return self.records[earlier - 1][1] if earlier else self._start

    def listing(self) -> RatingListing:
        return RatingListing(self.name, self.record, self.person.membership, self.person.names[1:])


class RatingList:
    """The careers that result from rating periods in date order.

    A newcomer to the list starts from the rating that they entered with. `people` must have a link
    for each entrant of the periods, as `identify_people` makes.
    """

    def __init__(self, system_name: str, periods: Iterable[Period], people: People) -> None:
        get_system(system_name)  # refuses an unknown name
        self.system, self.people = system_name.lower(), people
        self._unusual: dict[tuple[str, str], list[str]] = {}  # events, by (own system, one used)
        self._cautions: dict[str, list[str]] = {}  # events, by what their system says of them
        self._periods = sorted_by_date(periods)
        events = {period.event for period in self._periods}
        self.careers = {
            profile.id: Career(profile)
            for profile in people.profiles()
            if profile.start or not events.isdisjoint(profile.events)
        }
        seen: dict[object, Period] = {}
        for place, period in enumerate(self._periods):
            if period.games and (twin := seen.setdefault(period.games, period)) is not period:
                raise AmbiguousError(f"{period.name} has just the same games as {twin.name}")
            self._add(period, place)

    @property
    def notes(self) -> list[str]:
        """Notes on events that were rated by an unexpected system, in doubtful order or badly."""
        notes = [
            f"Rated as a club tournament, by {used} and not {self.system}: {join_names(names)}."
            if own == used
            else f"Rated by {used}, in place of the event's own system {own}: {join_names(names)}."
            for (own, used), names in self._unusual.items()
        ]
        undated = [period.name for period in self._periods if period.games and not period.date]
        if undated and self._periods[0].date:
            notes.append(f"Rated after all the others, for lack of a date: {join_names(undated)}.")
        return notes + [f"{text} {join_names(names)}." for text, names in self._cautions.items()]

    def ranked(self) -> list[Career]:
        rated = [career for career in self.careers.values() if career.record.rating is not None]
        return sorted(rated, key=lambda x: (-(x.record.rating or 0), person_key(x.name)))

    def career(self, name: str) -> Career:
        """Find someone by a membership number, by any of their names, or by part of one."""
        careers = self.careers.values()
        names = NameIndex((x.person.id, name) for x in careers for name in x.person.names)
        found = [career for career in careers if career.person.has_number(name)]
        found = found or [self.careers[id] for id in names.search(name)]
        if not found:
            raise unknown_name("player", name, [career.name for career in careers], "")
        if len(found) > 1:
            who = [f"{career.name} {career.person.membership}".strip() for career in found]
            raise AmbiguousError(f"{quoted(name)} could be {join_names(who, 4, 'or')}")
        return found[0]

    @cached_property
    def by_page(self) -> dict[str, Career]:
        """The careers by the name of their web page, including names that old links may use."""
        careers = self.careers.values()
        found = {page_name(name): career for career in careers for name in career.person.names}
        return found | {part.page: career for career in careers for part in career.person.parts}

    def place_of(self, event: str, date: datetime.date | None) -> int:
        """Count the periods that are rated before an event, which need not be on the list."""
        periods = list(enumerate(self._periods))
        own = (place for place, period in periods if period.event == event)
        later = (place for place, period in periods if date and period.date and period.date > date)
        return next(own, next(later, len(periods)))

    def events_from(self, place: int) -> set[str]:
        return {period.event for period in self._periods[place:]}

    def _system_for(self, period: Period) -> str:
        """Return the list's system, or its club variant if it has one and the event is a club's."""
        for_clubs = f"{self.system}-club"
        is_club_event = period.system.endswith("-club")
        return for_clubs if is_club_event and for_clubs in SYSTEMS else self.system

    def _add(self, period: Period, place: int) -> None:
        careers = {
            entrant.name: self.careers[self.people.at((period.event, entrant.id))]
            for entrant in period.entrants
        }
        known = {}
        for name, entered in period.players.items():
            career = careers[name]
            is_new = not (career.records or career.person.start)
            is_first_rating = career.record.rating is None and entered.rating is not None
            known[name] = entered if is_new or is_first_rating else career.record
        came = {name for game in period.games for name in game[1:3]} | set(period.byes)
        used = self._system_for(period)
        if period.games and period.system and {period.system, used} != {self.system}:
            self._unusual.setdefault((period.system, used), []).append(period.name)
        changes = get_system(used)(replace(period, players=known))
        for caution in {change.caution for change in changes.values() if change.caution}:
            self._cautions.setdefault(caution, []).append(period.name)
        for name, change in changes.items():
            if name in came:
                played = period.date or change.before.last_played
                known[name] = replace(change.after, last_played=played)
                careers[name].entries.append(CareerEntry(period.name, period.date, change))
        for name, record in known.items():
            careers[name].records.append((place, record))
