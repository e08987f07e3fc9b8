"""Builds the API's views of the people on a rating list."""

from tilewright.rating.pages import whole_rating
from tilewright.rating.people import PlayerKey, is_rated
from tilewright.rating.period import RatingRecord
from tilewright.site.ratings.schemas import AppearanceView, RatedPersonView, StartingRating
from tilewright.site.ratings.store import RatingListSnapshot
from tilewright.site.tournaments.record_models import build_view


def person_view(
    snapshot: RatingListSnapshot, id: int, record: RatingRecord | None = None
) -> RatedPersonView:
    """Describe a person, with their current rating unless another record is given."""
    career = snapshot.rated.careers.get(id)
    person = career.person if career else snapshot.people.profile(id)
    record = record or (career.record if career else RatingRecord())
    start = person.start.record if person.start and is_rated(person.start) else None
    seen = appearances(snapshot, person.seats)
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


def appearances(snapshot: RatingListSnapshot, seats: tuple[PlayerKey, ...]) -> list[AppearanceView]:
    """Describe a person's entries in the list's events, the earliest first."""
    found = [appearance(snapshot, seat) for seat in seats if seat[0] in snapshot.events]
    return sorted(found, key=lambda x: (snapshot.order[x.event], x.player))


def appearance(snapshot: RatingListSnapshot, seat: PlayerKey) -> AppearanceView:
    event, link = snapshot.events[seat[0]], snapshot.people.links[seat]
    entered = (x.players[link.name] for x in event.periods if link.name in x.players)
    return build_view(
        AppearanceView,
        link,
        event=event.id,
        player=seat[1],
        event_name=event.name,
        date=event.date,
        rating=whole_rating(next(entered)),
    )
