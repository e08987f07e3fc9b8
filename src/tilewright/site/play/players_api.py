"""The API for players' ratings and games."""

from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.routing import NameInPath, Offset, PageSize, api_router
from tilewright.site.play.profiles import ProfileService
from tilewright.site.play.schemas import GamePage, PlayerProfile, SiteRatingView

router = api_router("Accounts")


@router.get("/players")
def list_site_ratings(_: Anyone, site: CurrentSite) -> list[SiteRatingView]:
    """List the site's players by rating."""
    return site[ProfileService].list_ranked()


@router.get("/players/{name}")
def get_player(name: NameInPath, _: Anyone, site: CurrentSite) -> PlayerProfile:
    """Get a player's rating and record."""
    return site[ProfileService].get_profile(name)


@router.get("/players/{name}/games")
def list_player_games(
    name: NameInPath, viewer: Anyone, site: CurrentSite, offset: Offset = 0, count: PageSize = 30
) -> GamePage:
    """List the games that a player has played on this site, the latest first."""
    return site[ProfileService].list_games(viewer, name, offset, count)
