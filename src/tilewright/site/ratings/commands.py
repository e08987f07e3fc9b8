"""The commands with which a rating list's keeper merges, splits and edits its people."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.errors import NotFoundError
from tilewright.rating import corrections
from tilewright.rating.people import MergeFact, People
from tilewright.site.core.schemas import Id, Label, RequestModel
from tilewright.site.ratings.schemas import PeopleChangeResult
from tilewright.site.ratings.store import RatingListSnapshot
from tilewright.wording import pluralize


class MergePeopleCommand(RequestModel):
    """Merge `other` into `person`. If they differ, say whose number and starting rating to keep."""

    action: Literal["merge"]
    person: int
    other: int
    membership_of: int | None = None
    start_of: int | None = None

    def apply(self, snapshot: RatingListSnapshot, people: People) -> PeopleChangeResult:
        given: dict[MergeFact, int | None]
        given = {"membership": self.membership_of, "start": self.start_of}
        chosen = {fact: id for fact, id in given.items() if id is not None}
        name, other = _name(people, self.person), _name(people, self.other)
        events = {id: event.name for id, event in snapshot.events.items()}
        corrections.merge(people, self.person, self.other, chosen, events)
        message = f"Merged {other} into {name}"
        return PeopleChangeResult(message=message, person=people.current(self.person))


class UndoMergeCommand(RequestModel):
    """Separate `person` from the person whom they were merged into."""

    action: Literal["undo-merge"]
    person: int

    def apply(self, snapshot: RatingListSnapshot, people: People) -> PeopleChangeResult:
        into = _name(people, self.person)
        corrections.undo_merge(people, self.person)
        message = f"{_name(people, self.person)} and {into} are two people again"
        return PeopleChangeResult(message=message, person=self.person)


class KeepApartCommand(RequestModel):
    """Stop suggesting that two people are duplicates. With `apart` false, suggest it again."""

    action: Literal["keep-apart"]
    person: int
    other: int
    apart: bool = True

    def apply(self, snapshot: RatingListSnapshot, people: People) -> PeopleChangeResult:
        corrections.keep_apart(people, self.person, self.other, is_apart=self.apart)
        names = f"{_name(people, self.person)} and {_name(people, self.other)}"
        message = f"{names} are two people" if self.apart else f"{names} may be one person"
        return PeopleChangeResult(message=message, person=self.person)


class EventPlayerRef(RequestModel):
    event: Id
    player: int


class SplitPersonCommand(RequestModel):
    """Move some of a person's events to a new person, by default named as in those events."""

    action: Literal["split"]
    person: int
    players: Annotated[list[EventPlayerRef], Field(max_length=2000)]
    name: Label = ""

    def apply(self, snapshot: RatingListSnapshot, people: People) -> PeopleChangeResult:
        keys = {(entry.event, entry.player) for entry in self.players}
        new = corrections.split(people, self.person, keys, self.name)
        message = f"Moved {pluralize(len(keys), 'event')} to a new person, {_name(people, new)}"
        return PeopleChangeResult(message=message, person=new)


class AssignPlayerCommand(EventPlayerRef):
    """Say which person an event's player is. A null `person` adds someone new to the list."""

    action: Literal["assign"]
    person: int | None

    def apply(self, snapshot: RatingListSnapshot, people: People) -> PeopleChangeResult:
        key = self.event, self.player
        if self.event not in snapshot.events or key not in people.links:
            raise NotFoundError("there is no such player in this list's events")
        event = snapshot.events[self.event].name
        id = corrections.assign(people, key, self.person, event)
        who = "a new person" if self.person is None else _name(people, id)
        message = f"{people.links[key].name} of {event} is {who}"
        return PeopleChangeResult(message=message, person=id)


class EditPersonCommand(RequestModel):
    action: Literal["edit"]
    person: int
    name: Label | None = None
    membership: Label | None = None
    aliases: Annotated[list[Label] | None, Field(max_length=100)] = None

    def apply(self, snapshot: RatingListSnapshot, people: People) -> PeopleChangeResult:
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


def _name(people: People, id: int) -> str:
    return people.persons[people.current(id)].name
