"""The API for what one person has across the site."""

from tilewright.site.core.web.auth import (
    Somebody,
    TheSite,
)
from tilewright.site.core.web.routing import api_router
from tilewright.site.home.dashboard import Belongings, belongings_of

router = api_router("Accounts")


@router.get("/me/belongings")
def belongings(person: Somebody, site: TheSite) -> Belongings:
    """Your cards, clubs and events."""
    return belongings_of(site.database, person)
