"""Lists, creates and configures clubs, and checks who may organise each."""

from dataclasses import asdict, replace

from sqlalchemy import delete, func, insert, select

from tilewright.club.club import Club, MakeChange
from tilewright.club.models import ClubSettings
from tilewright.club.pages.contents import build_page
from tilewright.club.settings import change_settings, validate_settings
from tilewright.errors import InputError
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.clubs.schemas import ClubSettingsSchema, ClubView
from tilewright.site.clubs.tables import organisers
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.page_cache import RenderedPage, VersionedCache
from tilewright.site.core.people import Person, get_person_by_name
from tilewright.site.core.rate_limits import RateLimiter

MAX_CLUBS = 20  # for each organiser


class ClubDirectory:
    def __init__(self, database: Database, repository: ClubRepository, limits: RateLimiter) -> None:
        self._database, self._repository, self._limits = database, repository, limits
        self._pages = VersionedCache[RenderedPage]()

    def list_clubs(self, viewer: Person | None) -> list[ClubView]:
        """List the clubs that are public or that the viewer organises."""
        own = self._organised_by(viewer)
        views = (_view(id, x, viewer, own) for id, x in self._repository.list_settings().items())
        return [view for view in views if view.settings.listed or view.organiser]

    def view(self, viewer: Person | None, club: str) -> ClubView:
        settings = self._repository.get(club).state.settings
        return _view(club, settings, viewer, self._organised_by(viewer))

    def create(self, member: Person, body: ClubSettingsSchema) -> ClubView:
        self._limits.spend(rate_limits.NEW_EVENTS, member)
        if len(self._organised_by(member)) >= MAX_CLUBS:
            raise InputError(f"one person can organise {MAX_CLUBS} clubs")
        return self.view(member, self._repository.create(parse_settings(body), member.id))

    def configure(self, person: Person, club: str, body: ClubSettingsSchema) -> ClubView:
        self.change(person, club, lambda x: change_settings(x.state, parse_settings(body)))
        return self.view(person, club)

    def render_page(self, club: str, name: str) -> RenderedPage:
        found, address = self._repository.get(club), f"/clubs/{club}/"
        return self._pages.get(
            (club, name), found.stamp, lambda: RenderedPage(build_page(found, name), address)
        )

    def open(self, person: Person, club: str) -> Club:
        """Load a club for one of its organisers or the site's owner, and refuse anyone else."""
        self._limits.spend(rate_limits.DESK_ACTIONS, person)
        found = self._repository.get(club)
        if not (person.owner or club in self._organised_by(person)):
            raise ForbiddenError("only an organiser of this club can do this")
        return found

    def change(self, person: Person, club: str, make: MakeChange) -> Club:
        """Store the change that `make` returns, but only for an organiser or the site's owner."""
        self.open(person, club)
        return self._repository.change(club, make)

    def set_organiser(self, person: Person, club: str, name: str, *, wanted: bool) -> None:
        """Add the named account to a club's organisers, or remove it if it is not `wanted`."""
        self.open(person, club)
        with self._database.writing() as db:
            if (row := get_person_by_name(db, name)).kind != "member":
                raise InputError(f"an organiser needs an account, and {row.name} has none")
            own = organisers.c.club == club, organisers.c.person == row.id
            db.execute(delete(organisers).where(*own))
            if wanted:
                db.execute(insert(organisers).values(club=club, person=row.id))
            elif not db.scalar(select(func.count()).where(organisers.c.club == club)):
                raise InputError("a club needs an organiser. Add another first")

    def _organised_by(self, person: Person | None) -> set[str]:
        with self._database.reading() as db:
            own = organisers.c.person == (person.id if person else 0)
            return set(db.scalars(select(organisers.c.club).where(own)))


def parse_settings(body: ClubSettingsSchema) -> ClubSettings:
    """Validate settings. An empty word list is replaced by the site's present default."""
    own = body.word_list or word_lists.load_by_name(None).name
    return validate_settings(replace(ClubSettings(**body.model_dump()), word_list=own))


def _view(id: str, settings: ClubSettings, viewer: Person | None, own: set[str]) -> ClubView:
    schema = ClubSettingsSchema.model_construct(**asdict(settings))
    return ClubView(id=id, settings=schema, organiser=id in own or bool(viewer and viewer.owner))
