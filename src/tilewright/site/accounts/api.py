"""Guests, accounts, tokens and the players' pages."""

from typing import Annotated

from fastapi import Path, Request, Response
from pydantic import Field

from tilewright.site.accounts.sign_in import Membership, SignedIn
from tilewright.site.core.credentials import NewToken, Token
from tilewright.site.core.people import Kind, Person
from tilewright.site.core.schemas import Asked, Label, View
from tilewright.site.core.web.auth import (
    Anyone,
    MemberInPerson,
    Somebody,
    TheSite,
    key_of,
    remember,
)
from tilewright.site.core.web.routing import api_router, slowly

router = api_router("Accounts")
Password = Annotated[str, Field(max_length=200)]


class Me(View):
    name: str
    kind: Kind
    owner: bool
    rating: int | None


class Credentials(Asked):
    name: Label
    password: Password


class PasswordChange(Asked):
    old: Password
    new: Password


class Link(Asked):
    secret: Label


class LinkUse(Link):
    name: Annotated[Label, Field(description="Only for an owner's link.")] = ""
    password: Password


class LinkPurpose(View):
    name: Annotated[str | None, Field(description="Whose password it sets; null makes an owner.")]


class TokenWanted(Asked):
    label: Label = ""
    telnet: Annotated[bool, Field(description="For telnet, and nothing else.")] = False


def _me(person: Person) -> Me:
    return Me(name=person.name, kind=person.kind, owner=person.owner, rating=person.rating)


def _entered(request: Request, response: Response, signed_in: SignedIn) -> Me:
    remember(request, response, signed_in.secret)
    return _me(signed_in.person)


@router.get("/me")
async def me(person: Anyone) -> Me | None:
    """Who you are, or null."""
    return _me(person) if person else None


@router.post("/guests")
def come_in_as_guest(person: Anyone, site: TheSite, request: Request, response: Response) -> Me:
    """Become a guest, by a cookie, unless you are somebody already."""
    return _me(person) if person else _entered(request, response, site[Membership].new_guest())


@router.post("/accounts", status_code=201)
async def sign_up(
    asked: Credentials, person: Anyone, site: TheSite, request: Request, response: Response
) -> Me:
    """Make an account and sign in. A guest keeps their games."""
    made = await slowly(lambda: site[Membership].sign_up(person, asked.name, asked.password))
    return _entered(request, response, made)


@router.post("/sign-in")
async def sign_in(
    asked: Credentials, person: Anyone, site: TheSite, request: Request, response: Response
) -> Me:
    """Sign in, by a cookie. A guest's games go to the account."""
    known = await slowly(lambda: site[Membership].sign_in(person, asked.name, asked.password))
    return _entered(request, response, known)


@router.post("/sign-out", status_code=204)
def sign_out(person: Somebody, site: TheSite, request: Request, response: Response) -> None:
    """Revoke the cookie or token that this is sent with."""
    if key := key_of(request):
        site.keys.sign_out(person, key[1])
    remember(request, response, None)


@router.put("/me/password")
async def change_password(
    asked: PasswordChange,
    person: MemberInPerson,
    site: TheSite,
    request: Request,
    response: Response,
) -> Me:
    """Change your password, which signs out your other browsers."""
    changed = await slowly(lambda: site[Membership].change_password(person, asked.old, asked.new))
    return _entered(request, response, changed)


@router.get("/me/tokens")
def tokens(person: MemberInPerson, site: TheSite) -> list[Token]:
    """Your tokens, without their secrets."""
    return site.keys.tokens(person)


@router.post("/me/tokens", status_code=201)
def new_token(asked: TokenWanted, person: MemberInPerson, site: TheSite) -> NewToken:
    """Make a token for a program. Its secret is shown only this once."""
    return site.keys.new_token(person, asked.label, telnet=asked.telnet)


@router.delete("/me/tokens/{token}", status_code=204)
def revoke_token(
    token: Annotated[int, Path(ge=0, lt=2**31)], person: MemberInPerson, site: TheSite
) -> None:
    """Revoke a token."""
    site.keys.revoke_token(person, token)


@router.post("/links/check")
def check_link(asked: Link, _: Anyone, site: TheSite) -> LinkPurpose:
    """What a one-time link is for."""
    return LinkPurpose(name=site[Membership].link_for(asked.secret))


@router.post("/links/use")
async def use_link(
    asked: LinkUse, person: Anyone, site: TheSite, request: Request, response: Response
) -> Me:
    """Set a password, or become an owner, by a one-time link."""
    used = await slowly(
        lambda: site[Membership].use_link(person, asked.secret, asked.name, asked.password)
    )
    return _entered(request, response, used)
