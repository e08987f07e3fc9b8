"""The site's rating list, and each player's profile and games."""

from typing import Any

from markupsafe import Markup
from sqlalchemy import Row, func, select

from tilewright.reports.charts import line_chart
from tilewright.reports.page import LineChart
from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person, get_person_by_name
from tilewright.site.core.schemas import to_datetime
from tilewright.site.core.tables import people
from tilewright.site.play.ratings import PROVISIONAL_DEVIATION, current_rating
from tilewright.site.play.schemas import GamePage, PlayerProfile, SiteRatingView
from tilewright.site.play.summaries import SUMMARY_COLUMNS, load_summaries
from tilewright.site.play.tables import games, seats

_MAX_RANKED = 200
_MAX_CHARTED = 300


class ProfileService:
    """Reads players' ratings, records and games, for their public pages."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def list_ranked(self) -> list[SiteRatingView]:
        """Return the members and rated robots, highest first, and then the unrated members."""
        known = (people.c.kind == "member") | (people.c.rated_games > 0)
        order = people.c.rated_games == 0, people.c.rating.desc(), people.c.name_key
        with self._database.reading() as db:
            found = select(people).where(known, ~people.c.closed).order_by(*order)
            return [_rating_view(row) for row in db.execute(found.limit(_MAX_RANKED))]

    def get_profile(self, name: str) -> PlayerProfile:
        with self._database.reading() as db:
            row = get_person_by_name(db, name)
            finished = seats.c.person == row.id, seats.c.result.is_not(None)
            counted = select(seats.c.result, func.count()).where(*finished).group_by(seats.c.result)
            results = {row[0]: row[1] for row in db.execute(counted)}
            scores = select(func.avg(seats.c.score), func.max(seats.c.score)).join(games)
            played_out = games.c.how.in_(("went-out", "scoreless"))
            average, high = db.execute(scores.where(*finished, played_out)).one()
            latest = select(seats.c.rating, seats.c.rating_change).order_by(seats.c.made.desc())
            rated = latest.where(*finished, seats.c.rating_change.is_not(None))
            changes = db.execute(rated.limit(_MAX_CHARTED)).all()[::-1]
        return PlayerProfile(
            **_rating_view(row).model_dump(),
            joined=to_datetime(row.joined),
            wins=results.get(1, 0),
            ties=sum(count for share, count in results.items() if 0 < share < 1),
            losses=results.get(0, 0),
            average=None if average is None else round(average, 1),
            high_game=high,
            ratings=[was for was, _ in changes[:1]] + [was + change for was, change in changes],
        )

    def list_games(self, viewer: Person | None, name: str, offset: int, count: int) -> GamePage:
        with self._database.reading() as db:
            theirs = seats.c.person == get_person_by_name(db, name).id
            query = select(*SUMMARY_COLUMNS).join(seats).where(theirs).order_by(seats.c.made.desc())
            return GamePage(
                games=load_summaries(db, query.offset(offset).limit(count), viewer),
                total=db.execute(select(func.count()).where(theirs)).scalar_one(),
            )


def draw_rating_chart(profile: PlayerProfile) -> Markup:
    """Return an SVG chart of a player's rating, or nothing before their first rated game."""
    points = [(str(number), float(rating)) for number, rating in enumerate(profile.ratings)]
    return Markup(line_chart(LineChart("Rating", points)) if points else "")


def _rating_view(row: Row[Any]) -> SiteRatingView:
    deviation = current_rating(row).deviation
    return SiteRatingView(
        name=row.name,
        kind=row.kind,
        rating=Person.of(row).rating,
        deviation=round(deviation),
        provisional=deviation > PROVISIONAL_DEVIATION,
        rated_games=row.rated_games,
    )
