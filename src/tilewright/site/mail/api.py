"""A member's e-mail address, and the state of the site's mail."""

from typing import Annotated

from pydantic import Field

from tilewright.site.accounts.api import LinkSecret
from tilewright.site.core.schemas import RequestModel
from tilewright.site.core.web.auth import Anyone, CurrentSite, MemberByPassword, OwnerOrOwnerToken
from tilewright.site.core.web.routing import api_router
from tilewright.site.mail.addresses import MailView
from tilewright.site.mail.feature import MailFeature
from tilewright.site.mail.status import MailStatus

router = api_router("E-mail", "/mail")


class MailWanted(RequestModel):
    address: Annotated[str, Field(max_length=400)]
    on: bool = True


@router.get("")
def own_address(person: MemberByPassword, site: CurrentSite) -> MailView:
    """Your address, and whether your turns go to it."""
    return site[MailFeature].addresses.view(person)


@router.put("")
def set_address(asked: MailWanted, person: MemberByPassword, site: CurrentSite) -> MailView:
    """A new address is sent a link that confirms it. A confirmed one is turned on or off."""
    return site[MailFeature].addresses.set(person, asked.address, on=asked.on)


@router.delete("", status_code=204)
def forget_address(person: MemberByPassword, site: CurrentSite) -> None:
    """Remove it. Replies to earlier mail then make no move."""
    site[MailFeature].addresses.remove(person)


@router.get("/status")
def mail_status(_: OwnerOrOwnerToken, site: CurrentSite) -> MailStatus:
    """Whether the site's mail is getting through, and if not, why."""
    post = site[MailFeature].post
    return post.status() if post else MailStatus()


@router.post("/confirm", status_code=204)
def confirm_address(asked: LinkSecret, _: Anyone, site: CurrentSite) -> None:
    """With the secret of the link in the first e-mail."""
    site[MailFeature].addresses.confirm(asked.secret)


@router.post("/stop", status_code=204)
def stop_mail(asked: LinkSecret, _: Anyone, site: CurrentSite) -> None:
    """With the secret of the link at the foot of any other."""
    site[MailFeature].addresses.stop(asked.secret)
