"""Lets the keeper of a rating list see who is who on it, and put that right."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.errors import NotFoundError
from tilewright.names import name_key, name_words
from tilewright.rating import corrections
from tilewright.rating.people import MergeFact, People, PlayerKey
from tilewright.rating.period import RatedEntrant
from tilewright.site.core import rate_limits
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import Id, Label, RequestModel, View
from tilewright.site.ratings.store import RatingListSnapshot, RatingListStore
from tilewright.site.ratings.views import (
    AppearanceView,
    RatedPersonView,
    appearance,
    appearances,
    person_view,
)
from tilewright.wording import pluralize

_MOST_QUESTIONS, _MOST_CANDIDATES = 30, 8


class PeopleSearchResult(View):
    total: int
    people: list[RatedPersonView]


class MergedPerson(View):
    id: int
    name: str
    into: str


class PersonDetails(View):
    person: RatedPersonView
    aliases: Annotated[list[str], Field(description="The other names that can be edited.")]
    appearances: list[AppearanceView]
    merged: list[MergedPerson]


class DoubtfulPlayer(View):
    player: AppearanceView
    counted_as: Annotated[
        RatedPersonView | None, Field(description="Null if they are rated apart.")
    ]
    candidates: list[RatedPersonView]


class PeopleQuestions(View):
    total: Annotated[int, Field(description="The first 30 of each kind are given.")]
    players: list[DoubtfulPlayer]
    duplicates: list[list[RatedPersonView]]


class PeopleChangeResult(View):
    message: str
    person: int


class MergePeopleCommand(RequestModel):
    """Make `other` part of `person`. Where they differ, say whose number or start is right."""

    action: Literal["merge"]
    person: int
    other: int
    membership_of: int | None = None
    start_of: int | None = None

    def apply(self, state: RatingListSnapshot, people: People) -> PeopleChangeResult:
        given: dict[MergeFact, int | None] = {
            "membership": self.membership_of,
            "start": self.start_of,
        }
        chosen = {fact: id for fact, id in given.items() if id is not None}
        name, other = _name(people, self.person), _name(people, self.other)
        events = {id: event.name for id, event in state.events.items()}
        corrections.merge(people, self.person, self.other, chosen, events)
        return PeopleChangeResult(
            message=f"Merged {other} into {name}", person=people.current(self.person)
        )


class UndoMergeCommand(RequestModel):
    """Take `person` out of the person whom they were merged into."""

    action: Literal["undo-merge"]
    person: int

    def apply(self, state: RatingListSnapshot, people: People) -> PeopleChangeResult:
        into = _name(people, self.person)
        corrections.undo_merge(people, self.person)
        message = f"{_name(people, self.person)} and {into} are two people again"
        return PeopleChangeResult(message=message, person=self.person)


class KeepApartCommand(RequestModel):
    """Stop offering two people as duplicates, or with `apart` false, offer them again."""

    action: Literal["keep-apart"]
    person: int
    other: int
    apart: bool = True

    def apply(self, state: RatingListSnapshot, people: People) -> PeopleChangeResult:
        corrections.keep_apart(people, self.person, self.other, is_apart=self.apart)
        names = f"{_name(people, self.person)} and {_name(people, self.other)}"
        message = f"{names} are two people" if self.apart else f"{names} may be one person"
        return PeopleChangeResult(message=message, person=self.person)


class EventPlayerRef(RequestModel):
    event: Id
    player: int


class SplitPersonCommand(RequestModel):
    """Give some of a person's events to someone new, named as in them unless `name` is set."""

    action: Literal["split"]
    person: int
    players: Annotated[list[EventPlayerRef], Field(max_length=2000)]
    name: Label = ""

    def apply(self, state: RatingListSnapshot, people: People) -> PeopleChangeResult:
        seats = {(one.event, one.player) for one in self.players}
        new = corrections.split(people, self.person, seats, self.name)
        message = f"Moved {pluralize(len(seats), 'event')} to a new person, {_name(people, new)}"
        return PeopleChangeResult(message=message, person=new)


class AssignPlayerCommand(EventPlayerRef):
    """Say which person one player of an event is. Null is for someone who is not on the list."""

    action: Literal["assign"]
    person: int | None

    def apply(self, state: RatingListSnapshot, people: People) -> PeopleChangeResult:
        seat = self.event, self.player
        if self.event not in state.events or seat not in people.links:
            raise NotFoundError("there is no such player in this list's events")
        event = state.events[self.event].name
        id = corrections.assign(people, seat, self.person, event)
        who = "a new person" if self.person is None else _name(people, id)
        return PeopleChangeResult(
            message=f"{people.links[seat].name} of {event} is {who}", person=id
        )


class EditPersonCommand(RequestModel):
    action: Literal["edit"]
    person: int
    name: Label | None = None
    membership: Label | None = None
    aliases: Annotated[list[Label] | None, Field(max_length=100)] = None

    def apply(self, state: RatingListSnapshot, people: People) -> PeopleChangeResult:
        id = people.current(self.person)
        corrections.rename(people, id, self.name, self.aliases)
        if self.membership is not None:
            corrections.set_membership(people, id, self.membership)
        return PeopleChangeResult(message=f"Saved {_name(people, id)}", person=id)


PeopleCommand = Annotated[
    MergePeopleCommand
    | UndoMergeCommand
    | KeepApartCommand
    | SplitPersonCommand
    | AssignPlayerCommand
    | EditPersonCommand,
    Field(discriminator="action"),
]


class RatingPeople:
    def __init__(self, states: RatingListStore, allowed: rate_limits.RateLimiter) -> None:
        self._states, self._limits = states, allowed

    def find(
        self, keeper: Person, id: str, search: str, offset: int, count: int
    ) -> PeopleSearchResult:
        """List people by name. `search` is a membership number, or part of any of their names."""
        self._limits.spend(rate_limits.LOOKUPS, keeper)
        state = self._states.own(keeper, id)
        people = [career.person for career in state.rated.careers.values()]
        if search.strip():
            near = state.matcher.alike(RatedEntrant(0, search, search))
            people = [x for x in people if x.id in near or _has_words(x.names, name_words(search))]
        people.sort(key=lambda one: (name_key(one.name), one.id))
        shown = [person_view(state, one.id) for one in people[offset : offset + count]]
        return PeopleSearchResult(total=len(people), people=shown)

    def details(self, keeper: Person, id: str, person: int) -> PersonDetails:
        state = self._states.own(keeper, id)
        people = state.people
        profile = people.profile(people.current(person))
        return PersonDetails(
            person=person_view(state, profile.id),
            aliases=list(profile.parts[0].aliases),
            appearances=appearances(state, profile.seats),
            merged=[
                MergedPerson(id=one.id, name=one.name, into=people.persons[one.merged_into].name)
                for one in profile.parts
                if one.merged_into is not None
            ],
        )

    def questions(self, keeper: Person, id: str) -> PeopleQuestions:
        state = self._states.own(keeper, id)
        links = state.people.links.items()
        doubted = [seat for seat, link in links if link.doubt and seat[0] in state.events]
        doubted.sort(key=lambda seat: (state.order[seat[0]], seat[1]))
        return PeopleQuestions(
            total=len(doubted) + len(state.duplicates),
            players=[_doubtful(state, seat) for seat in doubted[:_MOST_QUESTIONS]],
            duplicates=[
                [person_view(state, one) for one in pair]
                for pair in state.duplicates[:_MOST_QUESTIONS]
            ],
        )

    def change(self, keeper: Person, id: str, change: PeopleCommand) -> PeopleChangeResult:
        self._limits.spend(rate_limits.DESK_ACTIONS, keeper)
        return self._states.change(keeper, id, change.apply)


def _doubtful(state: RatingListSnapshot, seat: PlayerKey) -> DoubtfulPlayer:
    people = state.people
    now, link = people.at(seat), people.links[seat]
    settled = {
        person
        for person, player in people.in_event(seat[0]).items()
        if not people.links[seat[0], player].doubt
    }
    others = [one for one in state.matcher.alike(link) if one != now and one not in settled]
    return DoubtfulPlayer(
        player=appearance(state, seat),
        counted_as=None if link.doubt == "ambiguous" else person_view(state, now),
        candidates=[person_view(state, one) for one in others[:_MOST_CANDIDATES]],
    )


def _has_words(names: tuple[str, ...], starts: tuple[str, ...]) -> bool:
    words = [word for name in names for word in name_words(name)]
    return all(any(word.startswith(start) for word in words) for start in starts)


def _name(people: People, id: int) -> str:
    return people.persons[people.current(id)].name
