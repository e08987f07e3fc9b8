"""What only the owner may do."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from tilewright.lexicon.models import MAX_WORD_LIST_BYTES
from tilewright.site.admin.administration import Account, AccountChange, Administration
from tilewright.site.backups.archive import usual_name
from tilewright.site.backups.service import Backups, KeptBackups
from tilewright.site.core.schemas import Asked, Label, View
from tilewright.site.core.settings import SiteSettings
from tilewright.site.core.web.auth import Owner, TheSite, address_of
from tilewright.site.core.web.routing import A_FILE, Name, api_router, slowly
from tilewright.site.core.web.uploads import saved_body
from tilewright.site.core.word_lists import WordList
from tilewright.site.play.lobby import Lobby

router = api_router("Settings", "/settings")
MaybeText = Annotated[str | None, Query(max_length=100)]


class Named(Asked):
    name: Label


class Installed(View):
    word_list: WordList
    notes: list[str]


class PasswordLink(View):
    url: str


@router.get("")
def settings(_: Owner, site: TheSite) -> SiteSettings:
    """The club's name, and whether anyone may sign up."""
    return site.settings()


@router.put("", status_code=204)
def change_settings(asked: SiteSettings, _: Owner, site: TheSite) -> None:
    """Change them."""
    site[Administration].change_settings(asked)


@router.post(
    "/word-lists", status_code=201, max_body_size=MAX_WORD_LIST_BYTES, openapi_extra=A_FILE
)
async def add_word_list(
    request: Request,
    _: Owner,
    site: TheSite,
    file: Annotated[str, Query(max_length=255, description="Its name, which tells its format.")],
    name: MaybeText = None,
    tiles: MaybeText = None,
    replace: bool = False,
    skip_bad: bool = False,
    encoding: MaybeText = None,
) -> Installed:
    """Install a word list: text, CSV, JSON, KWG or DAWG. The body is the file."""
    safe_name = re.sub(r"[^\w.+-]", "-", file)[-60:].strip(".") or "list"
    async with saved_body(request, safe_name) as path:
        added, notes = await slowly(
            lambda: site.word_lists.install(
                path, name, tiles, encoding, replace=replace, skip_bad=skip_bad
            )
        )
    await slowly(site.share_files)
    return Installed(word_list=added, notes=notes)


@router.put("/default-word-list", status_code=204)
def set_default_word_list(asked: Named, _: Owner, site: TheSite) -> None:
    """Choose the list that games have unless they say otherwise."""
    site.word_lists.set_default(asked.name)
    site.share_files()


@router.delete("/word-lists/{name}", status_code=204)
def remove_word_list(name: Name, _: Owner, site: TheSite) -> None:
    """Remove a list. Games that were played with it keep its words."""
    site[Lobby].withdraw_for(site.word_lists.remove(name))
    site.share_files()


@router.get("/accounts")
def accounts(_: Owner, site: TheSite, search: MaybeText = None) -> list[Account]:
    """The first 200 accounts whose names match."""
    return site[Administration].accounts(search or "")


@router.post("/accounts", status_code=201)
def add_account(asked: Named, _: Owner, site: TheSite) -> Account:
    """Make an account for someone, who then needs a password link."""
    return site[Administration].add_account(asked.name)


@router.patch("/accounts/{name}")
def change_account(name: Name, change: AccountChange, owner: Owner, site: TheSite) -> Account:
    """Close or open an account, or make it an owner."""
    return site[Administration].change_account(owner, name, change)


@router.post("/accounts/{name}/password-link", status_code=201)
def password_link(name: Name, _: Owner, site: TheSite, request: Request) -> PasswordLink:
    """A link with which they can set a new password, once, within a day."""
    address, secret = address_of(request), site[Administration].password_link(name)
    return PasswordLink(url=f"{address.in_links}/link#{secret}")


@router.get("/backups")
def backups(_: Owner, site: TheSite) -> KeptBackups:
    """The backups that the site has made by itself, and why the last try failed if it did."""
    return site[Backups].view()


@router.post(
    "/backup", response_class=Response, responses={200: {"content": {"application/zip": {}}}}
)
async def backup(owner: Owner, site: TheSite) -> Response:
    """A backup of everything. Other players' racks and notepads in games in progress stay on the
    server, where a restore finds them. Restored elsewhere, those racks are drawn again, and their
    games are no longer rated."""
    scratch = TemporaryDirectory(prefix="tilewright-")
    path = Path(scratch.name, usual_name())
    await slowly(lambda: site[Backups].write(path, owner.id))
    return FileResponse(path, filename=path.name, background=BackgroundTask(scratch.cleanup))
