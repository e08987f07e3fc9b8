"""The API for players' ratings and games."""

from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.routing import NameInPath, Offset, PageSize, api_router
from tilewright.site.play.listings import GamePage
from tilewright.site.play.players import Players, Profile, Rated

router = api_router("Accounts")


@router.get("/players")
def players(_: Anyone, site: CurrentSite) -> list[Rated]:
    """The rating list."""
    return site[Players].ranked()


@router.get("/players/{name}")
def player(name: NameInPath, _: Anyone, site: CurrentSite) -> Profile:
    """A player's rating and record."""
    return site[Players].profile(name)


@router.get("/players/{name}/games")
def games_of_player(
    name: NameInPath, viewer: Anyone, site: CurrentSite, offset: Offset = 0, count: PageSize = 30
) -> GamePage:
    """The games that they have played here, the latest first."""
    return site[Players].games(viewer, name, offset, count)
