"""Collects one process's metrics for Prometheus."""

from collections.abc import Callable
from contextlib import suppress

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from psutil import Process
from sqlalchemy.exc import SQLAlchemyError

from tilewright.site.core.feature import Metric
from tilewright.site.core.feature_loader import FeatureLoader
from tilewright.site.core.site import Site

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 60)


class Metrics:
    def __init__(self, site: Site) -> None:
        self._site, self._registry = site, CollectorRegistry()
        by, registry = ["method", "route"], self._registry
        self._answers = Counter(
            "tilewright_requests", "Answered.", [*by, "status"], registry=registry
        )
        self._seconds = Histogram(
            "tilewright_request_seconds", "To answer.", by, buckets=_SECONDS, registry=registry
        )
        self.sockets = self._gauge("sockets", "Open here.")
        self._gauge(
            "memory_bytes", "Resident, in this process.", lambda: Process().memory_info().rss
        )
        self._gauge("cpu_seconds", "Used by this process.", lambda: sum(Process().cpu_times()[:2]))
        self._gauge("engine_jobs_waiting", "In this process.", lambda: site.pool.waiting)
        self._of_site: dict[str, Gauge] = {}

    def note(self, method: str, route: str, status: int, seconds: float) -> None:
        self._answers.labels(method, route, status).inc()
        self._seconds.labels(method, route).observe(seconds)

    def text(self) -> bytes:
        with suppress(SQLAlchemyError):
            processes = self._site.database.count(self._site.processes.alive())
            self._set(Metric("processes", "On the whole site.", processes))
        for feature in self._site[FeatureLoader].load_all():
            with suppress(SQLAlchemyError):
                for metric in feature.metrics():
                    self._set(metric)
        return generate_latest(self._registry)

    def _set(self, metric: Metric) -> None:
        if metric.name not in self._of_site:
            self._of_site[metric.name] = self._gauge(metric.name, metric.description)
        self._of_site[metric.name].set(metric.value)

    def _gauge(self, name: str, about: str, read: Callable[[], float] | None = None) -> Gauge:
        gauge = Gauge(f"tilewright_{name}", about, registry=self._registry)
        if read:
            gauge.set_function(read)
        return gauge
