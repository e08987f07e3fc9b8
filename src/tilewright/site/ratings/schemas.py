"""The requests and responses of the rating lists' API. Changes to people are in `commands.py`."""

import datetime
from typing import Annotated

from pydantic import Field

from tilewright.rating.people import LinkDoubt
from tilewright.site.core.schemas import Id, Label, RequestModel, View
from tilewright.tournament.validation import MAX_PLAYERS

_MAX_EVENTS = 1000


class RatingListUpdate(RequestModel):
    name: Label | None = None
    system: Label | None = None
    events: Annotated[list[Id] | None, Field(max_length=_MAX_EVENTS)] = None
    listed: bool | None = None
    archived: bool | None = None


class RatingListView(View):
    id: str
    name: str
    system: str
    about: str
    yours: bool
    listed: bool
    archived: bool
    events: list[str]  # shown only to the keeper, since anyone with an event's id can open it
    starting: int  # how many players have starting ratings
    warnings: list[str] = []  # about starting ratings that were just uploaded  # noqa: RUF012


class RatingOffsetView(View):
    mean: float
    low: float
    high: float
    players: int
    text: str


class StartingRating(View):
    rating: int
    games: int


class RatedPersonView(View):
    id: int
    name: str
    page: str
    other_names: list[str]
    membership: str
    rating: int | None
    games: int
    start: StartingRating | None
    events: Annotated[int, Field(description="How many of the list's events they entered.")]
    last_event: str


class AppearanceView(View):
    """One player of one event."""

    event: str
    player: int
    event_name: str
    date: datetime.date | None
    name: str
    membership: str
    rating: Annotated[int, Field(description="Their rating on entry; 0 if unrated.")]
    doubt: LinkDoubt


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
    counted_as: RatedPersonView | None = Field(description="Null if they are rated apart.")
    candidates: list[RatedPersonView]


class PeopleQuestions(View):
    total: Annotated[int, Field(description="The first 30 of each kind are given.")]
    players: list[DoubtfulPlayer]
    duplicates: list[list[RatedPersonView]]


class PeopleChangeResult(View):
    message: str
    person: int


class FillInQuestion(View):
    player: int
    name: str
    candidates: list[RatedPersonView]


class FillInAnswer(RequestModel):
    player: int
    person: Annotated[int | None, Field(description="Null if they are not on the list.")]


class FillInRequest(RequestModel):
    answers: Annotated[list[FillInAnswer], Field(max_length=MAX_PLAYERS)] = []  # noqa: RUF012
