"""Shows a rating list's keeper who is who on the list, and applies their corrections."""

from dataclasses import dataclass

from tilewright.names import name_key, name_words
from tilewright.rating.people import PlayerKey
from tilewright.rating.period import RatedEntrant
from tilewright.site.core import rate_limits
from tilewright.site.core.people import Person
from tilewright.site.ratings import schemas
from tilewright.site.ratings.commands import PeopleCommand
from tilewright.site.ratings.store import RatingListSnapshot, RatingListStore
from tilewright.site.ratings.views import appearance, appearances, person_view

_MAX_QUESTIONS, _MAX_CANDIDATES = 30, 8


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
            appearances=appearances(snapshot, profile.seats),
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
        return schemas.PeopleQuestions(
            total=len(doubted) + len(snapshot.duplicates),
            players=[_doubtful_player(snapshot, key) for key in doubted[:_MAX_QUESTIONS]],
            duplicates=[
                [person_view(snapshot, x) for x in pair]
                for pair in snapshot.duplicates[:_MAX_QUESTIONS]
            ],
        )

    def run_command(
        self, keeper: Person, id: str, command: PeopleCommand
    ) -> schemas.PeopleChangeResult:
        self._limits.spend(rate_limits.DESK_ACTIONS, keeper)
        return self._lists.change(keeper, id, command.apply)


def _doubtful_player(snapshot: RatingListSnapshot, key: PlayerKey) -> schemas.DoubtfulPlayer:
    people = snapshot.people
    now, link = people.at(key), people.links[key]
    settled = {
        person
        for person, player in people.in_event(key[0]).items()
        if not people.links[key[0], player].doubt
    }
    others = [x for x in snapshot.matcher.alike(link) if x != now and x not in settled]
    return schemas.DoubtfulPlayer(
        player=appearance(snapshot, key),
        counted_as=None if link.doubt == "ambiguous" else person_view(snapshot, now),
        candidates=[person_view(snapshot, x) for x in others[:_MAX_CANDIDATES]],
    )


def _has_words(names: tuple[str, ...], starts: tuple[str, ...]) -> bool:
    words = [word for name in names for word in name_words(name)]
    return all(any(word.startswith(start) for word in words) for start in starts)
