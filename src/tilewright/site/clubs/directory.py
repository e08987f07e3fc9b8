"""The clubs of a site, who organises each, and what anyone may see of them."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Annotated

from pydantic import Field
from sqlalchemy import delete, func, insert, select

from tilewright.club.models import ClubChange, ClubSettings
from tilewright.club.pages import contents
from tilewright.club.pages.common import Club
from tilewright.club.settings import change_settings, validate_settings
from tilewright.errors import InputError
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.clubs.tables import organisers
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.page_cache import RenderedPage, VersionedCache
from tilewright.site.core.people import Person, get_person_by_name
from tilewright.site.core.schemas import Label, RequestModel, View
from tilewright.site.core.tables import people

MAX_CLUBS = 20  # that one person organises
_Line = Annotated[str, Field(max_length=200)]


class ClubSettingsSchema(RequestModel):
    name: Label
    venue: _Line = ""
    time: _Line = ""
    contact: _Line = ""
    about: Annotated[str, Field(max_length=4000)] = ""
    listed: Annotated[bool, Field(description="Otherwise only its link leads to it.")] = True
    season_start: Annotated[int, Field(description="A month, from 1.")] = 1
    minimum: Annotated[int, Field(description="Games, to be ranked.")] = 20
    games_counted: Annotated[int, Field(description="Of a player's on a night; 0 for all.")] = 0
    word_list: Annotated[Label, Field(description="Empty for the site's default.")] = ""
    mark: Annotated[Label, Field(description="A bingo that this list lacks gets a #.")] = ""
    system: Label = "glicko2"
    newcomer_rating: Annotated[int, Field(description="0 leaves it to the system.")] = 0
    rating_by_list: bool = False


class ClubView(View):
    id: str
    settings: ClubSettingsSchema
    organiser: Annotated[bool, Field(description="Whether you are one.")]


class ClubDirectory:
    def __init__(
        self, database: Database, books: ClubRepository, allowed: rate_limits.RateLimiter
    ) -> None:
        self._database, self._books, self._limits = database, books, allowed
        self._pages = VersionedCache[RenderedPage]()

    def listed(self, viewer: Person | None) -> list[ClubView]:
        own = self._organised_by(viewer)
        views = (_view(id, x, viewer, own) for id, x in self._books.listed().items())
        return [view for view in views if view.settings.listed or view.organiser]

    def view(self, viewer: Person | None, club: str) -> ClubView:
        return _view(club, self._books.get(club).book.settings, viewer, self._organised_by(viewer))

    def create(self, member: Person, asked: ClubSettingsSchema) -> ClubView:
        self._limits.spend(rate_limits.NEW_EVENTS, member)
        if len(self._organised_by(member)) >= MAX_CLUBS:
            raise InputError(f"one person can organise {MAX_CLUBS} clubs")
        return self.view(member, self._books.create(parse_settings(asked), member.id))

    def configure(self, person: Person, club: str, asked: ClubSettingsSchema) -> ClubView:
        self.change(person, club, lambda x: change_settings(x.book, parse_settings(asked)))
        return self.view(person, club)

    def shown(self, club: str, name: str) -> RenderedPage:
        found = self._books.get(club)
        return self._pages.get(
            (club, name),
            found.stamp,
            lambda: RenderedPage(contents.build_page(found, name), f"/clubs/{club}/"),
        )

    def open(self, person: Person, club: str) -> Club:
        """For an organiser. The site's owner is one of every club."""
        self._limits.spend(rate_limits.DESK_ACTIONS, person)
        found = self._books.get(club)
        if not (person.owner or club in self._organised_by(person)):
            raise ForbiddenError("only an organiser of this club can do this")
        return found

    def change(self, person: Person, club: str, make: Callable[[Club], ClubChange]) -> Club:
        self.open(person, club)
        return self._books.change(club, make)

    def organisers(self, club: str) -> list[str]:
        named = select(people.c.name).join(organisers).where(organisers.c.club == club)
        with self._database.reading() as db:
            return sorted(db.scalars(named))

    def set_organiser(self, person: Person, club: str, name: str, *, is_one: bool) -> None:
        self.open(person, club)
        with self._database.writing() as db:
            if (row := get_person_by_name(db, name)).kind != "member":
                raise InputError(f"an organiser needs an account, and {row.name} has none")
            db.execute(
                delete(organisers).where(organisers.c.club == club, organisers.c.person == row.id)
            )
            if is_one:
                db.execute(insert(organisers).values(club=club, person=row.id))
            elif not db.scalar(select(func.count()).where(organisers.c.club == club)):
                raise InputError("a club needs an organiser. Add another first")

    def _organised_by(self, person: Person | None) -> set[str]:
        with self._database.reading() as db:
            own = organisers.c.person == (person.id if person else 0)
            return set(db.scalars(select(organisers.c.club).where(own)))


def parse_settings(asked: ClubSettingsSchema) -> ClubSettings:
    """The list is named now, so that a later default cannot change what was played."""
    own = asked.word_list or word_lists.load_by_name(None).name
    return validate_settings(replace(ClubSettings(**asked.model_dump()), word_list=own))


def _view(id: str, settings: ClubSettings, viewer: Person | None, own: set[str]) -> ClubView:
    told = ClubSettingsSchema.model_construct(**asdict(settings))
    return ClubView(id=id, settings=told, organiser=id in own or bool(viewer and viewer.owner))
