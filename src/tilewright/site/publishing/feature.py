"""Starts and stops publishing in the background."""

from tilewright.site.core.feature import Feature
from tilewright.site.publishing.supervisor import PublishingSupervisor


class PublishingFeature(Feature):
    def start(self) -> None:
        self.site[PublishingSupervisor].start()

    def stop(self) -> None:
        self.site[PublishingSupervisor].stop()
