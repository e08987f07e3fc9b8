"""Renders all of an event's pages as the files of a static web site."""

from collections.abc import Iterator
from dataclasses import replace

import xxhash

from tilewright.reports.html_cache import HtmlCache
from tilewright.reports.page import Page
from tilewright.tournament import ratings, stage
from tilewright.tournament.event import Event
from tilewright.tournament.pages import index, standings
from tilewright.tournament.pages.attachments import NO_ATTACHMENTS, EventAttachments
from tilewright.tournament.pages.rating_changes import steps_page

_MOST_READ = ("standings", "pairings", "boards", "games")


def static_site(
    event: Event, attached: EventAttachments = NO_ATTACHMENTS, cache: HtmlCache | None = None
) -> dict[str, bytes]:
    """Render every page of an event. The files that `attached` names are not among them."""
    from tilewright.reports.static_site import render_static_site  # Jinja is slow to import

    menu = index.menu_for(attached)
    names = [
        name
        for kind, _ in menu
        for round in [0, *(index.page_rounds(event, kind) if kind in index.BY_ROUND else ())]
        for name in _names_by_division(event, kind, round)
    ]
    players = {f"player-{id}": page for id, page in standings.scorecard_pages(event).items()}
    for division in event.all_divisions():
        changes = ratings.rate_division(event, division)
        players |= {f"rating-{x.id}": steps_page(x, changes[x.name]) for x in event.field(division)}

    def page(name: str) -> Page:
        if name in players:
            return index.with_attachments(players[name], name, event, attached)
        return index.get_page(event, name, attached)

    keys = dict(_round_page_keys(event, attached)) if cache else None
    return render_static_site(event.settings.name, menu, [*names, *players], page, cache, keys)


def most_read_pages(event: Event, attached: EventAttachments, cache: HtmlCache) -> dict[str, bytes]:
    """Render only the current standings and pairings, which followers are waiting for."""
    from tilewright.reports.static_site import render_static_site

    menu = index.menu_for(attached)
    names = [
        x for kind, _ in menu if kind in _MOST_READ for x in _names_by_division(event, kind, 0)
    ]
    return render_static_site(
        event.settings.name, menu, names, lambda name: index.get_page(event, name, attached), cache
    )


def _names_by_division(event: Event, kind: str, round: int) -> list[str]:
    divisions = event.divisions if len(event.divisions) > 1 and kind != "games" else ()
    return [index.page_name(kind, round, division) for division in (0, *divisions)]


def _round_page_keys(event: Event, attached: EventAttachments) -> Iterator[tuple[str, str]]:
    """Yield the name of each round's page, with a digest of everything that it is built from.

    These pages are most of the work in a long event, and a score changes only the latest of them.
    """
    divisions, pictures = event.all_divisions(), replace(attached, games=())
    common = _digest(event.settings, event.divisions, event.seedings, event.players, pictures)
    played = [stage.last_played(event, division) for division in divisions]
    rounds = {kind: index.page_rounds(event, kind) for kind in ("standings", "pairings", "boards")}
    so_far = ""
    for round in rounds["pairings"]:
        games = _digest([game for id, game in event.seats(round).items() if id == game.players[0]])
        so_far = _digest(so_far, games)
        inputs: dict[str, object] = {"pairings": games, "boards": games}
        if not any(stage.is_final(division, round) for division in divisions):
            inputs["standings"] = so_far, [min(round, last) for last in played]
        for kind, own in inputs.items():
            key = _digest(common, rounds[kind], own)
            yield from ((name, key) for name in _names_by_division(event, kind, round))


def _digest(*values: object) -> str:
    return xxhash.xxh3_128_hexdigest(ascii(values).encode())
