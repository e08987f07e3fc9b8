"""The ways of choosing a move that a benchmark compares, each run in a process of its own."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stored_results import digest

from tilewright import InputError, Position

SYNTAX = (
    "A chooser is LEVEL, LEVEL:SECONDS or FILE.py:FUNCTION, whose function takes a position and "
    "returns a move. NAME= before it gives it a name. @PYTHON after it runs it with the Tilewright "
    "of that Python, or of that source folder."
)
_CHOOSER = re.compile(
    r"(?:(?P<name>[\w.-]+)=)?"
    r"(?:(?P<file>[^@]+\.py):(?P<function>\w+)|(?P<level>[a-z]+)(?::(?P<seconds>\d*\.?\d+))?)"
    r"(?:@(?P<python>.+))?"
)


class EngineProcess:
    """Runs `engine_worker.py` with another copy of Tilewright, or by default with this one."""

    def __init__(self, python: str | None, folder: Path) -> None:
        self._name = python or "this copy"
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        if python:
            environment["TILEWRIGHT_HOME"] = str(folder / f"home-{digest(python)[:8]}")
            environment.pop("PYTHONPATH", None)
        if python and Path(python, "tilewright").is_dir():
            environment["PYTHONPATH"], python = python, None
        command = [python or sys.executable, str(Path(__file__).with_name("engine_worker.py"))]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        try:
            self._process = subprocess.Popen(
                command, env=environment, start_new_session=True, **pipes
            )
        except OSError as error:
            raise InputError(f"{python} cannot be run: {error.strerror}") from None

    def ask(self, request: str, **arguments: object) -> Any:  # noqa: ANN401
        with suppress(BrokenPipeError):
            print(json.dumps([request, arguments]), file=self._process.stdin)
        if not (line := self._process.stdout.readline()):
            raise InputError(f"the Tilewright of {self._name} ended without an answer")
        answer = json.loads(line)
        if "error" in answer:
            raise InputError(answer["error"])
        return answer["result"]

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


@dataclass(frozen=True)
class Chooser:
    """A level or a function, and the copy of Tilewright that runs it."""

    name: str
    level_or_file: str
    function: str
    seconds: float | None
    python: str | None

    @staticmethod
    def parse(text: str) -> "Chooser":
        if not (found := _CHOOSER.fullmatch(text)):
            raise InputError(f"{text!r} is not a chooser. {SYNTAX}")
        if found["file"] and not Path(found["file"]).is_file():
            raise InputError("there is no such file", source=found["file"])
        return Chooser(
            found["name"] or text,
            found["level"] or str(Path(found["file"]).resolve()),
            found["function"] or "",
            float(found["seconds"]) if found["seconds"] else None,
            found["python"],
        )

    def sources(self, process: EngineProcess) -> tuple[object, ...]:
        """Describe all that its choices depend on."""
        code = Path(self.level_or_file).read_bytes() if self.function else self.level_or_file
        return code, self.function, self.seconds, process.ask("fingerprint")

    def choose(self, process: EngineProcess, position: Position, seed: int) -> dict[str, Any]:
        """Return a `move` and its processor `seconds`. The opponent's last move is passed on."""
        return process.ask(
            "choose",
            cgp=position._with_clues_in_cgp().to_cgp(),
            chooser=self.level_or_file,
            function=self.function,
            seconds=self.seconds,
            seed=seed,
        )
