"""Authentication. Every route has a parameter of one of the types at the end of this file, which
says who may call it."""

from typing import Annotated

from fastapi import Depends, Response
from fastapi.requests import HTTPConnection

from tilewright.site.core.credentials import LIFETIMES, CredentialKind
from tilewright.site.core.errors import ForbiddenError, NotSignedInError
from tilewright.site.core.people import Person
from tilewright.site.core.site import Site
from tilewright.site.core.web.address import SiteAddress
from tilewright.site.core.web.security import SAFE_METHODS

CSRF_HEADER = "X-Tilewright"  # Another site's page cannot send it, since no CORS header allows it.


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def address_of(connection: HTTPConnection) -> SiteAddress:
    return site_of(connection).address


def credential_of(connection: HTTPConnection) -> tuple[CredentialKind, str] | None:
    if header := connection.headers.get("authorization"):
        scheme, _, token = header.partition(" ")
        if scheme.lower() == "bearer":  # any other scheme is a proxy's own
            return "token", token.strip()
    cookie = connection.cookies.get(_cookie_name(connection))
    return ("browser", cookie) if cookie else None


def authenticate(connection: HTTPConnection) -> Person | None:
    """Return the person whose token or cookie a request has, or None."""
    key = credential_of(connection)
    person = site_of(connection).credentials.authenticate(*key) if key else None
    if key and key[0] == "token" and person is None:
        raise NotSignedInError("this token is not known here, or has been revoked")
    acts = connection.scope.get("method", "GET") not in SAFE_METHODS
    if person and key and key[0] == "browser" and acts and CSRF_HEADER not in connection.headers:
        raise ForbiddenError(f"a request with a cookie needs the header {CSRF_HEADER}: 1")
    return person


def set_session_cookie(connection: HTTPConnection, response: Response, secret: str | None) -> None:
    """Set the cookie that signs a browser in, or delete it if `secret` is None."""
    address, headers = address_of(connection), connection.headers
    proxied = headers.get("origin", "") == address.url or address.is_public(headers.get("host", ""))
    response.set_cookie(
        _cookie_name(connection),
        secret or "",
        max_age=LIFETIMES["browser"] if secret else 0,
        httponly=True,
        samesite="lax",
        secure=proxied and (address.url or "").startswith("https:"),
    )


async def current_site(connection: HTTPConnection) -> Site:
    return site_of(connection)


async def optional_person(connection: HTTPConnection) -> Person | None:
    """Authenticate on the event loop, since one indexed read is quicker than using a thread."""
    return authenticate(connection)


async def require_person(connection: HTTPConnection) -> Person:
    if person := await optional_person(connection):
        return person
    raise NotSignedInError("sign in, or come in as a guest")


async def require_member(person: Annotated[Person, Depends(require_person)]) -> Person:
    if person.kind != "member":
        raise ForbiddenError("this needs an account")
    return person


async def require_member_by_password(
    connection: HTTPConnection, person: Annotated[Person, Depends(require_member)]
) -> Person:
    """Require a browser's session and refuse a token, so that a stolen token cannot make more."""
    if (key := credential_of(connection)) and key[0] == "token":
        raise ForbiddenError("a token cannot do this: sign in with your password")
    return person


async def require_owner(person: Annotated[Person, Depends(require_member_by_password)]) -> Person:
    return await require_owner_or_token(person)


async def require_owner_or_token(person: Annotated[Person, Depends(require_member)]) -> Person:
    if not person.owner:
        raise ForbiddenError("only the owner of this site can do this")
    return person


def _cookie_name(connection: HTTPConnection) -> str:
    """Name the cookie for the site, since two sites on one machine share their cookies."""
    return f"tilewright-{site_of(connection).id}"


CurrentSite = Annotated[Site, Depends(current_site)]
Anyone = Annotated[Person | None, Depends(optional_person)]
GuestOrMember = Annotated[Person, Depends(require_person)]
Member = Annotated[Person, Depends(require_member)]
MemberByPassword = Annotated[Person, Depends(require_member_by_password)]
Owner = Annotated[Person, Depends(require_owner)]
OwnerOrOwnerToken = Annotated[Person, Depends(require_owner_or_token)]
