"""Shows a rating list's keeper who is who on the list, and applies their corrections."""

from collections.abc import Iterable
from dataclasses import dataclass

from tilewright.names import name_key, name_words
from tilewright.rating.pages import whole_rating
from tilewright.rating.people import PlayerKey, is_rated
from tilewright.rating.period import RatedEntrant, RatingRecord
from tilewright.site.core import rate_limits
from tilewright.site.core.people import Person
from tilewright.site.ratings import schemas
from tilewright.site.ratings.commands import PeopleCommand
from tilewright.site.ratings.schemas import AppearanceView, RatedPersonView, StartingRating
from tilewright.site.ratings.store import RatingListSnapshot, RatingListStore
from tilewright.site.tournaments.record_models import build_view

_MAX_QUESTIONS, MAX_CANDIDATES = 30, 8


@dataclass(eq=False)
class RatingPeople:
    _lists: RatingListStore
    _limits: rate_limits.RateLimiter

    def search(
        self, keeper: Person, id: str, search: str, offset: int, count: int
    ) -> schemas.PeopleSearchResult:
        """List people by name. `search` is a membership number, or part of any of their names."""
        self._limits.spend(rate_limits.LOOKUPS, keeper)
        snapshot = self._lists.get_own(keeper, id)
        people = [career.person for career in snapshot.rated.careers.values()]
        if search.strip():
            near = snapshot.matcher.alike(RatedEntrant(0, search, search))
            people = [x for x in people if x.id in near or _has_words(x.names, name_words(search))]
        people.sort(key=lambda x: (name_key(x.name), x.id))
        shown = [person_view(snapshot, x.id) for x in people[offset : offset + count]]
        return schemas.PeopleSearchResult(total=len(people), people=shown)

    def details(self, keeper: Person, id: str, person: int) -> schemas.PersonDetails:
        snapshot = self._lists.get_own(keeper, id)
        people = snapshot.people
        profile = people.profile(people.current(person))
        return schemas.PersonDetails(
            person=person_view(snapshot, profile.id),
            aliases=list(profile.parts[0].aliases),
            appearances=_appearances(snapshot, profile.seats),
            merged=[
                schemas.MergedPerson(id=x.id, name=x.name, into=people.persons[x.merged_into].name)
                for x in profile.parts
                if x.merged_into is not None
            ],
        )

    def questions(self, keeper: Person, id: str) -> schemas.PeopleQuestions:
        """Return the players who were not matched for certain, and the likely duplicates."""
        snapshot = self._lists.get_own(keeper, id)
        links = snapshot.people.links.items()
        doubted = [key for key, link in links if link.doubt and key[0] in snapshot.events]
        doubted.sort(key=lambda key: (snapshot.order[key[0]], key[1]))
        pairs = snapshot.duplicates[:_MAX_QUESTIONS]
        return schemas.PeopleQuestions(
            total=len(doubted) + len(snapshot.duplicates),
            players=[_doubtful_player(snapshot, key) for key in doubted[:_MAX_QUESTIONS]],
            duplicates=[[person_view(snapshot, x) for x in pair] for pair in pairs],
        )

    def run_command(
        self, keeper: Person, id: str, command: PeopleCommand
    ) -> schemas.PeopleChangeResult:
        self._limits.spend(rate_limits.DESK_ACTIONS, keeper)
        return self._lists.change(keeper, id, command.apply)


def person_view(
    snapshot: RatingListSnapshot, id: int, record: RatingRecord | None = None
) -> RatedPersonView:
    """Describe a person, with their current rating unless another record is given."""
    career = snapshot.rated.careers.get(id)
    person = career.person if career else snapshot.people.profile(id)
    record = record or (career.record if career else RatingRecord())
    start = person.start.record if person.start and is_rated(person.start) else None
    seen = _appearances(snapshot, person.seats)
    return RatedPersonView(
        id=id,
        name=person.name,
        page=career.page if career else "",
        other_names=list(person.names[1:]),
        membership=person.membership,
        rating=None if record.rating is None else whole_rating(record),
        games=record.games,
        start=StartingRating(rating=whole_rating(start), games=start.games) if start else None,
        events=len(seen),
        last_event=seen[-1].event_name if seen else "",
    )


def _appearances(snapshot: RatingListSnapshot, seats: Iterable[PlayerKey]) -> list[AppearanceView]:
    """Describe a person's entries in the list's events, the earliest first."""
    found = [_appearance(snapshot, seat) for seat in seats if seat[0] in snapshot.events]
    return sorted(found, key=lambda x: (snapshot.order[x.event], x.player))


def _appearance(snapshot: RatingListSnapshot, seat: PlayerKey) -> AppearanceView:
    event, link = snapshot.events[seat[0]], snapshot.people.links[seat]
    entered = (x.players[link.name] for x in event.periods if link.name in x.players)
    where = {"event": event.id, "event_name": event.name, "date": event.date, "player": seat[1]}
    return build_view(AppearanceView, link, rating=whole_rating(next(entered)), **where)


def _doubtful_player(snapshot: RatingListSnapshot, key: PlayerKey) -> schemas.DoubtfulPlayer:
    people = snapshot.people
    now, link = people.at(key), people.links[key]
    entrants = people.in_event(key[0]).items()
    settled = {person for person, player in entrants if not people.links[key[0], player].doubt}
    others = [x for x in snapshot.matcher.alike(link) if x != now and x not in settled]
    return schemas.DoubtfulPlayer(
        player=_appearance(snapshot, key),
        counted_as=None if link.doubt == "ambiguous" else person_view(snapshot, now),
        candidates=[person_view(snapshot, x) for x in others[:MAX_CANDIDATES]],
    )


def _has_words(names: tuple[str, ...], starts: tuple[str, ...]) -> bool:
    words = [word for name in names for word in name_words(name)]
    return all(any(word.startswith(start) for word in words) for start in starts)
