"""Starts and stops the daily backups."""

from tilewright.site.backups.service import BackupService
from tilewright.site.core.feature import Feature


class BackupsFeature(Feature):
    def start(self) -> None:
        self.site[BackupService].start()

    def stop(self) -> None:
        self.site[BackupService].stop()
