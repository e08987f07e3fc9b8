"""Passes pub/sub messages between processes, by PostgreSQL's LISTEN and NOTIFY.

They are sent in batches after their transactions, since a NOTIFY inside one makes all commits
queue. So a process that dies may lose some, and subscribers also poll.
"""

import json
import logging
from collections.abc import Callable
from itertools import islice
from threading import Condition, Event, Thread
from typing import Any

import psycopg

from tilewright.site.core.database.postgres import PostgreSQL
from tilewright.site.core.pubsub import PubSub, Revisions

_CHANNEL = "tilewright"
_AT_ONCE = 80  # a notification holds 8,000 bytes
_log = logging.getLogger("tilewright")


class PubSubRelay:
    def __init__(self, database: PostgreSQL, pubsub: PubSub, process: str) -> None:
        self._database, self._pubsub, self._process = database, pubsub, process
        self._waiting: Revisions = {}
        self._changed, self._stop = Condition(), Event()
        self.callbacks: dict[str, Callable[[], object]] = {}
        self._threads = [
            Thread(target=self._run_reconnecting, args=(work,), name="relay", daemon=True)
            for work in (self._send, self._receive)
        ]

    def start(self) -> None:
        self._pubsub.relay = self._pass_on
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stop.set()
            self._changed.notify()
        for thread in filter(Thread.is_alive, self._threads):
            thread.join(5)

    def _pass_on(self, topic: str, revision: int) -> None:
        with self._changed:
            self._waiting[topic] = max(revision, self._waiting.get(topic, 0))
            self._changed.notify()

    def _run_reconnecting(self, work: Callable[[psycopg.Connection[Any]], None]) -> None:
        while not self._stop.is_set():
            try:
                with self._database.connect() as connection:
                    work(connection)
            except psycopg.Error as error:
                _log.debug(f"Changes cannot be passed between processes: {error}")
                self._stop.wait(0.5)

    def _send(self, connection: psycopg.Connection[Any]) -> None:
        connection.execute("SET synchronous_commit = off")
        while self._waiting or not self._stop.is_set():
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._stop.is_set())
                some = dict(islice(self._waiting.items(), _AT_ONCE))
                for topic in some:
                    del self._waiting[topic]
            try:
                payload = json.dumps([self._process, some])
                connection.execute("SELECT pg_notify(%s, %s)", (_CHANNEL, payload))
            except psycopg.OperationalError:
                for topic, revision in some.items():
                    self._pass_on(topic, revision)
                raise
            self._stop.wait(0.01)  # so that a busy process sends many in one

    def _receive(self, connection: psycopg.Connection[Any]) -> None:
        connection.execute(f"LISTEN {_CHANNEL}")
        while not self._stop.is_set():
            for notice in connection.notifies(timeout=0.25):
                sender, hints = json.loads(notice.payload)
                for topic, revision in hints.items() if sender != self._process else ():
                    self._pubsub.publish_locally(topic, revision)
                    if callback := self.callbacks.get(topic):
                        callback()
