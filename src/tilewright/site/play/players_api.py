"""The API for players' ratings and games."""

from tilewright.site.core.web.auth import (
    Anyone,
    TheSite,
)
from tilewright.site.core.web.routing import Count, Name, Offset, api_router
from tilewright.site.play.listings import GamePage
from tilewright.site.play.players import Players, Profile, Rated

router = api_router("Accounts")


@router.get("/players")
def players(_: Anyone, site: TheSite) -> list[Rated]:
    """The rating list."""
    return site[Players].ranked()


@router.get("/players/{name}")
def player(name: Name, _: Anyone, site: TheSite) -> Profile:
    """A player's rating and record."""
    return site[Players].profile(name)


@router.get("/players/{name}/games")
def games_of_player(
    name: Name, viewer: Anyone, site: TheSite, offset: Offset = 0, count: Count = 30
) -> GamePage:
    """The games that they have played here, the latest first."""
    return site[Players].games(viewer, name, offset, count)
