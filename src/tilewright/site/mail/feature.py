"""Starts and stops e-mail, if the site was given mail servers."""

from sqlalchemy import select

from tilewright.site.core.feature import Feature, Metric
from tilewright.site.core.site import Site
from tilewright.site.mail.addresses import MailAddresses
from tilewright.site.mail.servers import MailSettings
from tilewright.site.mail.service import MailService
from tilewright.site.mail.tables import outbox
from tilewright.site.play.game_service import GameService


class MailFeature(Feature):
    """Runs play by e-mail. Its options are the sender's address and the SMTP and IMAP URLs."""

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self.service: MailService | None = None
        if options := site.options.get("mail"):
            settings, url = MailSettings.from_options(*options), site.address.in_links
            self.service = MailService(site[GameService], site.processes, settings, url)
        templates = self.service.templates if self.service else None
        self.addresses = MailAddresses(site.database, templates, site.limits)

    def start(self) -> None:
        if self.service:
            self.service.start()

    def stop(self) -> None:
        if self.service:
            self.service.stop()

    def metrics(self) -> list[Metric]:
        waiting = select(outbox.c.id).where(outbox.c.due.is_not(None))
        return [self.count_rows("mail_waiting", waiting)]
