"""The API for a person's dashboard: their clubs, tournaments and flashcards."""

from tilewright.site.core.web.auth import CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import api_router
from tilewright.site.home.dashboard import Dashboard, load_dashboard

router = api_router("Accounts")


@router.get("/me/belongings")
def get_dashboard(person: GuestOrMember, site: CurrentSite) -> Dashboard:
    """Return your clubs and events, and how many flashcards you have."""
    return load_dashboard(site.database, person)
