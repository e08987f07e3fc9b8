"""Keeps a long benchmark's results as they come, so that it can stop, resume and be extended."""

import argparse
import hashlib
import json
import os
import re
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from tilewright import InputError, progress
from tilewright.cli import output


class StoredResults:
    """A mapping that is kept in a file, with a line of JSON for each entry."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, Lock()
        self._entries: dict[str, Any] = {}
        for line in path.read_text("utf-8").splitlines() if path.exists() else ():
            with suppress(ValueError):  # a blank line, or one that was cut short
                self._entries.update(json.loads(line))

    @staticmethod
    def of(folder: Path, label: str, *sources: object) -> "StoredResults":
        """Open the results that depend on exactly these `sources`."""
        name = re.sub(r"[^\w.]+", "-", label).strip("-.")[:60]
        return StoredResults(folder / f"{name}-{digest(label, *sources)[:8]}.jsonl")

    def get(self, key: str) -> Any:  # noqa: ANN401
        return self._entries.get(key)

    def put(self, key: str, value: object) -> None:
        with self._lock, self.path.open("a", encoding="utf-8") as file:
            file.write(f"\n{json.dumps({key: value})}")
            self._entries[key] = value


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def run_resumable(parser: argparse.ArgumentParser, run: Callable[[Any], None]) -> None:
    """Run a benchmark that stores its results, with progress bars and a clean stop on Ctrl-C."""
    parser.add_argument("--folder", type=Path, required=True, help="where results are kept")
    parser.add_argument("--jobs", type=positive, default=1, help="how many cores to use")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.folder = options.folder.resolve()
    options.folder.mkdir(parents=True, exist_ok=True)
    os.environ["TILEWRIGHT_HOME"] = str(options.folder / "home")  # so nothing installed counts
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # or its engines would run on
    try:
        with progress.report_to(output.progress_bar):
            run(options)
    except InputError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        sys.exit(130)
