"""Imports the features, and starts and stops their jobs."""

from threading import RLock, Timer

from sqlalchemy import select, union_all

from tilewright.site.app import FEATURES
from tilewright.site.core.feature import Feature, import_feature_modules
from tilewright.site.core.scheduler import PeriodicJob, run_logging_failure
from tilewright.site.core.site import Site

_SECONDS_BEFORE_LOADING = 0.5  # The first page is served before the features are imported.
_MANY_CLOCKS = 20
_CLOCK_HORIZON = 12 * 3_600_000  # milliseconds. With more time left, a minute does not matter.


class FeatureLoader:
    """Holds a site's `Feature` objects, which are made when they are first needed."""

    def __init__(self, site: Site) -> None:
        self._site, self._lock, self._is_running = site, RLock(), False
        self._all: list[Feature] | None = None
        self._timer = Timer(_SECONDS_BEFORE_LOADING, self.load_all)
        site.at_close.callback(self._stop)

    def get(self, name: str) -> Feature | None:
        """Return the named feature's jobs and hooks, or None if it has no `feature.py`."""
        modules = [module.__name__ for module in import_feature_modules(name, "feature.py")]
        kinds = [kind for kind in Feature.__subclasses__() if kind.__module__ in modules]
        return self._site[kinds[0]] if kinds else None

    def configured(self) -> list[Feature]:
        """Return the features that were given options on the command line."""
        return list(filter(None, map(self.get, self._site.options)))

    def load_all(self) -> list[Feature]:
        """Return all the features. The first call imports them, and starts them if running."""
        with self._lock:
            if self._all is None:
                self._all = list(filter(None, map(self.get, FEATURES)))
                if self._is_running:
                    self._start_features(self._all)
            return self._all

    def start(self) -> None:
        """Start the site now, and its features as soon as they have been imported."""
        self._site.start()
        self._site.scheduler.add([PeriodicJob(0.75, self._watch_clocks)])
        with self._lock:
            self._is_running = True
            if self._all is None:
                self._timer.start()
            else:
                self._start_features(self._all)

    def _start_features(self, features: list[Feature]) -> None:
        for feature in features:
            self._site.scheduler.add(feature.jobs())
            run_logging_failure(feature.start)

    def _stop(self) -> None:
        self._timer.cancel()
        with self._lock:
            self._is_running = False
        for feature in self._all or ():
            run_logging_failure(feature.stop)

    def _watch_clocks(self) -> None:
        """Store the uptime often while clocks run, since they resume from it after a crash.

        An idle site stores it only once a minute. With many clocks, searches leave a core free.
        """
        site = self._site
        soon = site.uptime.now() + _CLOCK_HORIZON
        columns = (type(feature).deadline_column for feature in self._all or ())
        if not (clocks := [select(x).where(x < soon) for x in columns if x is not None]):
            return
        with site.database.reading() as db:
            running = len(db.execute(union_all(*clocks).limit(_MANY_CLOCKS)).all())
        site.pool.spare_a_core = running == _MANY_CLOCKS
        if running and not site.database.shared:
            site.uptime.store()
