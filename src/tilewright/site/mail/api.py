"""The API for a member's e-mail address, and for the state of the site's mail."""

from tilewright.site.accounts.api import LinkSecret
from tilewright.site.core.web.auth import Anyone, CurrentSite, MemberByPassword, OwnerOrOwnerToken
from tilewright.site.core.web.routing import api_router
from tilewright.site.mail.feature import MailFeature
from tilewright.site.mail.schemas import MailAddressUpdate, MailAddressView, MailStatus

router = api_router("E-mail", "/mail")


@router.get("")
def get_address(person: MemberByPassword, site: CurrentSite) -> MailAddressView:
    """Get your address, and whether your turns are sent to it."""
    return site[MailFeature].addresses.view(person)


@router.put("")
def set_address(
    body: MailAddressUpdate, person: MemberByPassword, site: CurrentSite
) -> MailAddressView:
    """Set a new address, which is sent a confirmation link, or turn a confirmed one on or off."""
    return site[MailFeature].addresses.set(person, body.address, on=body.on)


@router.delete("", status_code=204)
def delete_address(person: MemberByPassword, site: CurrentSite) -> None:
    """Delete your address. Replies to the e-mails that it was sent can then make no move."""
    site[MailFeature].addresses.remove(person)


@router.get("/status")
def get_mail_status(_: OwnerOrOwnerToken, site: CurrentSite) -> MailStatus:
    """Report whether the site's mail is getting through, and if not, why."""
    service = site[MailFeature].service
    return service.status() if service else MailStatus()


@router.post("/confirm", status_code=204)
def confirm_address(body: LinkSecret, _: Anyone, site: CurrentSite) -> None:
    """Confirm an address, with the secret from the link in its confirmation e-mail."""
    site[MailFeature].addresses.confirm(body.secret)


@router.post("/stop", status_code=204)
def stop_mail(body: LinkSecret, _: Anyone, site: CurrentSite) -> None:
    """Turn e-mail off, with the secret from the link at the foot of a game's e-mail."""
    site[MailFeature].addresses.unsubscribe(body.secret)
