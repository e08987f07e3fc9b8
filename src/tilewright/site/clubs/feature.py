"""Registers the clubs' one background job, which loads every club when the site starts."""

import math
from threading import Thread

from sqlalchemy import select

from tilewright.site.clubs.tables import clubs
from tilewright.site.core.feature import Feature
from tilewright.site.core.scheduler import PeriodicJob


class ClubsFeature(Feature):
    def jobs(self) -> list[PeriodicJob]:
        return [PeriodicJob(math.inf, self._start_warm_up)]

    def _start_warm_up(self) -> None:
        if self.site.database.first(select(clubs.c.id), {}):
            Thread(target=self._warm_up, name="clubs", daemon=True).start()

    def _warm_up(self) -> None:
        """Load each club before its first visitor comes, since a large one takes a second."""
        from tilewright.site.clubs.repository import ClubRepository  # which loads NumPy

        repository = self.site[ClubRepository]
        for club in repository.list_settings():
            repository.get(club).stats.seasons  # noqa: B018
