"""Starts and stops the daily backups."""

from tilewright.site.backups.service import Backups
from tilewright.site.core.feature import Feature


class BackupsFeature(Feature):
    def start(self) -> None:
        self.site[Backups].start()

    def stop(self) -> None:
        self.site[Backups].stop()
