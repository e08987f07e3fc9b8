"""The people of a rating list, as its keeper and the directors who draw on it see them."""

import datetime
from typing import Annotated

from pydantic import Field

from tilewright.rating.pages import whole_rating
from tilewright.rating.people import LinkDoubt, PlayerKey, is_rated
from tilewright.rating.period import RatingRecord
from tilewright.site.core.schemas import View
from tilewright.site.ratings.store import RatingListSnapshot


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
    rating: Annotated[int, Field(description="With which they entered; 0 if unrated.")]
    doubt: LinkDoubt


def person_view(
    state: RatingListSnapshot, id: int, record: RatingRecord | None = None
) -> RatedPersonView:
    """Describe someone, with their rating now unless another record is given."""
    career = state.rated.careers.get(id)
    person = career.person if career else state.people.profile(id)
    record = record or (career.record if career else RatingRecord())
    start = person.start.record if person.start and is_rated(person.start) else None
    seen = appearances(state, person.seats)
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


def appearances(state: RatingListSnapshot, seats: tuple[PlayerKey, ...]) -> list[AppearanceView]:
    """Describe those that are in the list's events, the earliest first."""
    found = [appearance(state, seat) for seat in seats if seat[0] in state.events]
    return sorted(found, key=lambda one: (state.order[one.event], one.player))


def appearance(state: RatingListSnapshot, seat: PlayerKey) -> AppearanceView:
    event, link = state.events[seat[0]], state.people.links[seat]
    entered = (one.players[link.name] for one in event.periods if link.name in one.players)
    return AppearanceView(
        event=event.id,
        player=seat[1],
        event_name=event.name,
        date=event.date,
        name=link.name,
        membership=link.membership,
        rating=whole_rating(next(entered)),
        doubt=link.doubt,
    )
