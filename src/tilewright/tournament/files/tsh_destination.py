"""Finds where tsh published an event, from the settings that were kept when it was imported."""

from tilewright.publishing.destination import Destination
from tilewright.tournament.files.tsh.perl_values import read_settings
from tilewright.tournament.models import EventSettings


def tsh_destination(settings: EventSettings) -> Destination | None:
    """Return the destination to offer. It must not be used until a person has confirmed it.

    tsh uses plain FTP, but most of the same servers take FTPS, so that is what is offered.
    """
    read = (read_settings(line.removeprefix("config")) or () for line in settings.tsh_lines)
    values = {x.key: str(x.value).strip() for found in read for x in found if not x.division}
    host, _, port = values.get("ftp_host", "").removeprefix("ftp://").rstrip("/").partition(":")
    folder, user = values.get("ftp_path", ""), values.get("ftp_username", "")
    try:
        return Destination("ftps", folder, host, int(port or 0), user)
    except ValueError:  # there is no host, or it is not the name of one
        return None
