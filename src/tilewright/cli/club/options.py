"""The arguments that the `club` commands share, and how they find one of the site's clubs."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from tilewright.errors import InputError, unknown_name
from tilewright.files.folders import data_folder
from tilewright.names import name_key

if TYPE_CHECKING:
    from tilewright.site.clubs.repository import ClubRepository
    from tilewright.site.core.database.base import Database

Name = Annotated[str, Argument(metavar="CLUB", help="The name of one of the site's clubs.")]
File = Annotated[str, Argument(metavar="FILE", help="A spreadsheet, or a club's export.")]


@contextmanager
def open_clubs() -> Iterator[tuple["Database", "ClubRepository"]]:
    from tilewright.site.clubs.repository import ClubRepository
    from tilewright.site.core.database.upgrade import open_site_database

    with closing(open_site_database(data_folder())) as database:
        yield database, ClubRepository(database)


def find_club(repository: "ClubRepository", name: str, *, needed: bool = True) -> str:
    """Return the id of the club with this id or name.

    If `needed`, the start of a name also matches, and no match is an error. Otherwise it gives "".
    """
    listed = repository.list_settings()
    found = [id for id, x in listed.items() if name == id or name_key(name) == name_key(x.name)]
    if needed and not found:
        begun = [id for id, x in listed.items() if name_key(x.name).startswith(name_key(name))]
        found = begun if len(begun) == 1 else []
    if len(found) > 1:
        raise InputError(f"several clubs are called {name}. Give one's id: {', '.join(found)}")
    if needed and not found:
        names = [x.name for x in listed.values()]
        there = f"There are: {', '.join(names[:10])}. " if names else ""
        raise unknown_name("club", name, names, f"{there}`club import --new` starts one.")
    return found[0] if found else ""
