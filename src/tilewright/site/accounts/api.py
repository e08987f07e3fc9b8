"""The API for guests, accounts, passwords and tokens."""

from typing import Annotated

from fastapi import Path, Request, Response
from pydantic import Field

from tilewright.site.accounts.sign_in import SignedIn, SignInService
from tilewright.site.core.credentials import TokenCreated, TokenView
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import Label, PersonKind, RequestModel, View
from tilewright.site.core.web.auth import (
    Anyone,
    CurrentSite,
    GuestOrMember,
    MemberByPassword,
    credential_of,
    set_session_cookie,
)
from tilewright.site.core.web.routing import api_router
from tilewright.site.core.web.thread_pools import SLOW_POOL

router = api_router("Accounts")
Password = Annotated[str, Field(max_length=200)]


class CurrentPerson(View):
    name: str
    kind: PersonKind
    owner: bool
    rating: int | None


class SignInRequest(RequestModel):
    name: Label
    password: Password


class PasswordChange(RequestModel):
    old: Password
    new: Password


class LinkSecret(RequestModel):
    secret: Label


class LinkUseRequest(LinkSecret):
    name: Annotated[Label, Field(description="Only for an owner's link.")] = ""
    password: Password


class LinkPurpose(View):
    name: Annotated[str | None, Field(description="Whose password it sets; null makes an owner.")]


class TokenCreate(RequestModel):
    label: Label = ""
    telnet: Annotated[bool, Field(description="For telnet, and nothing else.")] = False


def _view(me: Person) -> CurrentPerson:
    return CurrentPerson(name=me.name, kind=me.kind, owner=me.owner, rating=me.rating)


def _set_cookie(request: Request, response: Response, signed_in: SignedIn) -> CurrentPerson:
    set_session_cookie(request, response, signed_in.secret)
    return _view(signed_in.person)


@router.get("/me")
async def get_me(person: Anyone) -> CurrentPerson | None:
    """Return who you are signed in as, or null."""
    return _view(person) if person else None


@router.post("/guests")
def create_guest(
    person: Anyone, site: CurrentSite, request: Request, response: Response
) -> CurrentPerson:
    """Become a guest, identified by a cookie. If you are signed in already, nothing changes."""
    if person:
        return _view(person)
    return _set_cookie(request, response, site[SignInService].create_guest())


@router.post("/accounts", status_code=201)
@SLOW_POOL.route
def sign_up(
    body: SignInRequest, person: Anyone, site: CurrentSite, request: Request, response: Response
) -> CurrentPerson:
    """Make an account and sign in. A guest keeps their games."""
    signed_in = site[SignInService].sign_up(person, body.name, body.password)
    return _set_cookie(request, response, signed_in)


@router.post("/sign-in")
@SLOW_POOL.route
def sign_in(
    body: SignInRequest, person: Anyone, site: CurrentSite, request: Request, response: Response
) -> CurrentPerson:
    """Sign in, which sets a cookie. If you were a guest, your games go to the account."""
    signed_in = site[SignInService].sign_in(person, body.name, body.password)
    return _set_cookie(request, response, signed_in)


@router.post("/sign-out", status_code=204)
def sign_out(
    person: GuestOrMember, site: CurrentSite, request: Request, response: Response
) -> None:
    """Revoke the cookie or token that this request is sent with."""
    if key := credential_of(request):
        site.credentials.sign_out(person, key[1])
    set_session_cookie(request, response, None)


@router.put("/me/password")
@SLOW_POOL.route
def change_password(
    body: PasswordChange,
    person: MemberByPassword,
    site: CurrentSite,
    request: Request,
    response: Response,
) -> CurrentPerson:
    """Change your password, which signs out your other browsers."""
    signed_in = site[SignInService].change_password(person, body.old, body.new)
    return _set_cookie(request, response, signed_in)


@router.get("/me/tokens")
def list_tokens(person: MemberByPassword, site: CurrentSite) -> list[TokenView]:
    """List your tokens, without their secrets."""
    return site.credentials.tokens(person)


@router.post("/me/tokens", status_code=201)
def create_token(body: TokenCreate, person: MemberByPassword, site: CurrentSite) -> TokenCreated:
    """Make a token for a program. Its secret is shown only this once."""
    return site.credentials.new_token(person, body.label, telnet=body.telnet)


@router.delete("/me/tokens/{token}", status_code=204)
def revoke_token(
    token: Annotated[int, Path(ge=0, lt=2**31)], person: MemberByPassword, site: CurrentSite
) -> None:
    """Revoke a token."""
    site.credentials.revoke_token(person, token)


@router.post("/links/check")
def check_link(body: LinkSecret, _: Anyone, site: CurrentSite) -> LinkPurpose:
    """Say whether a one-time link sets a password or makes an owner."""
    return LinkPurpose(name=site[SignInService].link_member_name(body.secret))


@router.post("/links/use")
@SLOW_POOL.route
def use_link(
    body: LinkUseRequest, person: Anyone, site: CurrentSite, request: Request, response: Response
) -> CurrentPerson:
    """Set a password, or become an owner, by a one-time link."""
    signed_in = site[SignInService].use_link(person, body.secret, body.name, body.password)
    return _set_cookie(request, response, signed_in)
