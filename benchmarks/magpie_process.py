"""Talks to a running MAGPIE, one command at a time."""

import os
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

import psutil

_PROTOCOL = (
    "-mode sync -hr false -printonfinish true -shprompt false -savesettings false "
    "-autosavegcg false -shwithmoves false -maxnumdplays 1000"
)
# Each pre-endgame allocates a table of a twentieth of the machine's memory. With these, glibc keeps
# that memory for the next one, which otherwise loses a second or two to page faults.
_KEEP_MEMORY = {
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_MAX_": "0",
    "MALLOC_TRIM_THRESHOLD_": str(2**40),
}
_PATIENCE = 120  # the seconds for which it may be late before it is taken to have hung
_SECONDS_BETWEEN_STOPS = 0.05


class MagpieError(Exception):
    """MAGPIE reported an error, ended, hung, or gave no move."""


class MagpieProcess:
    """A MAGPIE that runs in `folder`, with these settings."""

    def __init__(self, program: Path, settings: Sequence[str], folder: str) -> None:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self._process = subprocess.Popen(
            [program, "set", *_PROTOCOL.split(), *settings],
            cwd=folder,
            env=os.environ | _KEEP_MEMORY,
            start_new_session=True,
            encoding="utf-8",
            bufsize=1,
            **pipes,
        )
        self._lines: SimpleQueue[str] = SimpleQueue()
        Thread(target=self._relay, daemon=True).start()

    def ask(self, command: str) -> str:
        """Run a command and return its output, which ends where that of `version` does."""
        self._send(command, "version")
        return _checked(command, self._read_to("finished version"))

    def search(self, command: str, seconds: float) -> str:
        """Run a search, and tell it to stop with its best so far if it takes over `seconds`."""
        self._send("set -mode async")
        self._read_to("finished setoptions")
        self._send(f"{command} -mode sync")  # the mode changes for the commands that follow
        lines = self._read_to(f"finished {command.split()[0]}", stop_after=seconds)
        # The search may still be listening and refuse a command, or have ended before a `stop`.
        self._send("version")
        while (rest := self._read_to("finished version", "unrecognized async"))[-1].startswith(
            "(error"
        ):
            self._send("version")
        lines += [line for line in rest if "command to stop" not in line]
        return _checked(command, lines)

    def processor_seconds(self) -> float:
        try:
            return sum(psutil.Process(self._process.pid).cpu_times()[:2])
        except psutil.NoSuchProcess:
            raise MagpieError("it has ended") from None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _read_to(self, *endings: str, stop_after: float | None = None) -> list[str]:
        lines: list[str] = []
        due = time.monotonic() + (stop_after or 0)
        while not lines or not any(text in lines[-1] for text in endings):
            if time.monotonic() > due + _PATIENCE:
                raise MagpieError(f"it hung, after {lines[-3:]}")
            try:
                lines.append(self._lines.get(timeout=_SECONDS_BETWEEN_STOPS))
            except Empty:
                if stop_after and time.monotonic() > due:
                    self._send("stop")
            if lines and not lines[-1]:
                raise MagpieError(f"it ended, after {lines[-4:-1]}")
        return lines

    def _send(self, *commands: str) -> None:
        with suppress(BrokenPipeError):
            print(*commands, sep="\n", file=self._process.stdin)

    def _relay(self) -> None:
        for line in self._process.stdout:
            self._lines.put(line)
        self._lines.put("")


def _checked(command: str, lines: list[str]) -> str:
    if errors := [line for line in lines if "(error" in line]:
        raise MagpieError(f"`{command[:80]}` gave {errors[0].strip()}")
    return "".join(lines)
