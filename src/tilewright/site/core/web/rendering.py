"""Renders the pages' templates, which escape every value that they are given."""

from contextlib import suppress
from functools import cache

import segno
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from sqlalchemy.exc import OperationalError

from tilewright.errors import InputError
from tilewright.site.app import FEATURES
from tilewright.site.core.feature import SITE_FOLDER
from tilewright.site.core.feature_loader import FeatureLoader
from tilewright.site.core.people import Person
from tilewright.site.core.web.auth import (
    address_of,
    authenticate,
    credential_of,
    set_session_cookie,
    site_of,
)

_templates = Environment(
    loader=PrefixLoader(
        {x: FileSystemLoader(SITE_FOLDER / x / "templates") for x in ("core", *FEATURES)}
    ),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@cache
def _slot(name: str) -> list[str]:
    """List the templates called `name` across all features, for a page to include each of them."""
    return [f"{x}/{name}" for x in FEATURES if (SITE_FOLDER / x / "templates" / name).exists()]


def shared_link(request: Request, path: str) -> tuple[str, str]:
    """Return a link to give to others, and its QR code as SVG if other devices can reach it."""
    address = address_of(request)
    link = f"{address.in_links}{path}"
    if not address.for_others:
        return link, ""
    return link, segno.make(link).svg_inline(omitsize=True, light="#fff", border=2, title="QR code")


def render_text(template: str, **values: object) -> str:
    """Render a template that needs no request, such as a page of a static site."""
    return _templates.get_template(template).render(**values)


def render(
    request: Request, template: str, me: Person | None = None, status: int = 200, **values: object
) -> HTMLResponse:
    if me is None and status != 200:
        with suppress(InputError, OperationalError):
            me = authenticate(request)
    theme = request.cookies.get("theme")
    page = _templates.get_template(template).render(
        me=me,
        request=request,
        slot=_slot,
        feature=site_of(request)[FeatureLoader].get,
        status=status,
        path=request.scope["path"],
        theme=theme if theme in ("light", "dark") else "",
        **values,
    )
    response = HTMLResponse(page, status)
    if me and me.kind == "guest" and (key := credential_of(request)):
        set_session_cookie(
            request, response, key[1]
        )  # a guest cannot sign in again, so theirs is renewed
    return response
