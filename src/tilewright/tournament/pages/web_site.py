"""Renders all of an event's pages as the files of a static web site."""

from tilewright.reports.page import Page
from tilewright.tournament import ratings
from tilewright.tournament.event import Event
from tilewright.tournament.pages import index, standings
from tilewright.tournament.pages.attachments import NO_ATTACHMENTS, EventAttachments
from tilewright.tournament.pages.rating_changes import steps_page


def static_site(event: Event, attached: EventAttachments = NO_ATTACHMENTS) -> dict[str, bytes]:
    """Render every page of an event. The files that `attached` names are not among them."""
    from tilewright.reports.static_site import render_static_site  # Jinja is slow to import

    menu, divisions = index.menu_for(attached), [0, *event.divisions]
    names = [
        index.page_name(kind, round, division)
        for kind, _ in menu
        for round in [0, *(index.page_rounds(event, kind) if kind in index.BY_ROUND else ())]
        for division in (divisions if len(event.divisions) > 1 and kind != "games" else [0])
    ]
    players = {f"player-{id}": page for id, page in standings.scorecard_pages(event).items()}
    for division in event.all_divisions():
        changes = ratings.rate_division(event, division)
        players |= {f"rating-{x.id}": steps_page(x, changes[x.name]) for x in event.field(division)}

    def page(name: str) -> Page:
        if name in players:
            return index.with_attachments(players[name], name, event, attached)
        return index.get_page(event, name, attached)

    return render_static_site(event.settings.name, menu, [*names, *players], page)
