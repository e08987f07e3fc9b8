"""Runs batches on a Dask cluster. Workers are sent the word list and values, so need no files."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import version
from pickle import dumps, loads
from threading import Event
from typing import Any, TypeVar

from tilewright.engine.workers import Submit, Work, Workers
from tilewright.errors import InputError, MalformedError, UnreachableError, quoted

try:
    from distributed.client import Client, ClosedClientError, Future
    from distributed.comm.core import CommClosedError
except ImportError:
    raise InputError('--scheduler needs Dask. In the checkout: pip install ".[cluster]"') from None

T = TypeVar("T")
_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 2
_ADDRESS = re.compile(r"(?:(?:tcp|tls|wss?)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})/?")
_log = logging.getLogger("tilewright")


class Cluster(Workers):
    is_local = False
    batch_scale = 5  # a batch costs milliseconds to send

    def __init__(self, address: str) -> None:
        self._address = address
        # Dask is slow to refuse a bad address, and given none it starts a cluster of its own.
        if not (form := _ADDRESS.fullmatch(address)) or int(form[1]) > 65535:
            raise MalformedError(f"{quoted(address)} is not an address like tcp://HOST:8786")
        try:
            self._client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (ValueError, TypeError) as error:  # such as TLS with no certificates
            raise InputError(f"Dask cannot use {address}: {error}") from None
        except OSError:
            raise UnreachableError(f"no Dask scheduler answers at {address}") from None
        self._threads, self._counted = 0, 0.0
        if not self._client.nthreads():
            _log.warning(f"Waiting for a worker. Start one with: dask worker {address}")

    @property
    def threads(self) -> int:
        """The cluster's threads, counted again every few seconds since workers come and go."""
        if time.monotonic() > self._counted + _SECONDS_BETWEEN_COUNTS:
            with _connected_to(self._address):
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return max(self._threads, 1)

    def prepare(self, work: Work[Any, T]) -> Submit[T]:
        # The work is sent as a task, not scattered, so that it can be remade if a worker dies.
        with _connected_to(self._address):
            shared = self._client.submit(_unpack, _Pickled(work), pure=False)

        def submit(batch: object) -> Callable[[], T]:
            with _connected_to(self._address):
                task = self._client.submit(_run_batch, shared, _Pickled(batch), pure=False)
            return partial(self._wait_for, task)

        return submit

    def close(self) -> None:
        self._client.close()

    def _wait_for(self, task: "Future[T]") -> T:
        with _connected_to(self._address):
            return task.result()


class _Pickled:
    """Hides pickled work from Dask, which would search through lists and dataclasses for tasks."""

    def __init__(self, value: object) -> None:
        self.content, self.version = dumps(value), _version()


@contextmanager
def _connected_to(address: str) -> Iterator[None]:
    try:
        yield
    except (CancelledError, CommClosedError, ClosedClientError):
        raise UnreachableError(f"the Dask scheduler at {address} has gone") from None


@cache
def _version() -> str:
    return version("tilewright")


def _unpack(pickled: _Pickled) -> object:
    if pickled.version != _version():
        raise InputError(f"a worker has Tilewright {_version()}, but this is {pickled.version}")
    return loads(pickled.content)


def _run_batch(work: Work[Any, T], batch: _Pickled) -> T:
    return work(loads(batch.content), Event())
