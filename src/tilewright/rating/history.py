"""A rating list: one system, applied to a history of events. It is always worked out afresh."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from tilewright.errors import AmbiguousError, unknown_name
from tilewright.names import NameIndex, person_key
from tilewright.rating.period import Change, Period, Record
from tilewright.rating.systems import SYSTEMS, system
from tilewright.wording import listed


@dataclass(frozen=True)
class Entry:
    event: str
    date: datetime.date | None
    change: Change


@dataclass
class Career:
    name: str
    record: Record
    entries: list[Entry] = field(default_factory=list)


class RatingList:
    """Someone who is not on the list yet starts from the rating that they entered with."""

    def __init__(
        self, system_name: str, periods: Iterable[Period], start: Mapping[str, Record] | None = None
    ) -> None:
        system(system_name)  # refuses one that is unknown
        self.system = system_name.lower()
        self._unusual: dict[tuple[str, str], list[str]] = {}  # events, by own system and that used
        self.careers = {person_key(name): Career(name, one) for name, one in (start or {}).items()}
        seen: dict[object, Period] = {}
        for period in sorted(periods, key=lambda period: period.date or datetime.date.max):
            if period.games and (twin := seen.setdefault(period.games, period)) is not period:
                raise AmbiguousError(f"{period.name} has just the same games as {twin.name}")
            self._add(period)

    @property
    def notes(self) -> list[str]:
        """Name the events that were not rated by the list's system, or not by their own."""
        return [
            f"Rated as a club tournament, by {used} and not {self.system}: {listed(names)}."
            if own == used
            else f"Rated by {used}, in place of the event's own system {own}: {listed(names)}."
            for (own, used), names in self._unusual.items()
        ]

    def ranked(self) -> list[Career]:
        rated = [one for one in self.careers.values() if one.record.rating is not None]
        return sorted(rated, key=lambda one: (-(one.record.rating or 0), person_key(one.name)))

    def career(self, name: str) -> Career:
        if found := self.careers.get(person_key(name)):
            return found
        near = NameIndex((key, one.name) for key, one in self.careers.items()).search(name)
        if len(near) == 1:
            return self.careers[near[0]]
        raise unknown_name("player", name, [one.name for one in self.careers.values()], "")

    def _system_for(self, period: Period) -> str:
        """A club tournament counts as one on any list whose system has a rule for those."""
        for_clubs = f"{self.system}-club"
        return (
            for_clubs if period.system.endswith("-club") and for_clubs in SYSTEMS else self.system
        )

    def _add(self, period: Period) -> None:
        careers, names = {}, dict[str, str]()
        for name, entered in period.players.items():
            if (other := names.setdefault(person_key(name), name)) != name:
                raise AmbiguousError(f"{period.name} has both {other} and {name}. Rename one")
            career = careers[name] = self.careers.setdefault(
                person_key(name), Career(name, entered)
            )
            if career.record.rating is None and entered.rating is not None:
                career.record = entered
        came = {name for game in period.games for name in game[1:3]} | set(period.byes)
        known = {name: career.record for name, career in careers.items()}
        used = self._system_for(period)
        if period.games and period.system and {period.system, used} != {self.system}:
            self._unusual.setdefault((period.system, used), []).append(period.name)
        for name, change in system(used)(replace(period, players=known)).items():
            if name in came:
                played = period.date or change.before.last_played
                careers[name].record = replace(change.after, last_played=played)
                careers[name].entries.append(Entry(period.name, period.date, change))
