"""Times commands, and compares two things side by side."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median

TILEWRIGHT = [sys.executable, "-m", "tilewright"]


def seconds(command: Sequence[str], **environment: str) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    return time.perf_counter() - started


def compare(
    label: str, ours: Callable[[], float], other: Callable[[], float], rounds: int, unit: str
) -> None:
    """Print the ratio of two measurements. They take turns, so that a slow spell falls on both."""
    pairs = [(ours(), other()) for _ in range(rounds)]
    ratios = sorted(a / b for a, b in pairs)
    a, b = (median(side) for side in zip(*pairs, strict=True))
    print(
        f"{label}: {median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f}), "
        f"{a:,.0f} against {b:,.0f} {unit}",
        flush=True,
    )


def peak_megabytes(command: Sequence[str], **environment: str) -> str:
    """Measure a command's peak memory, from a small parent since a process inherits that peak."""
    if os.name != "posix":
        return "not reported by this system"
    between = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = subprocess.check_output(
        [sys.executable, "-c", between, *command], env=os.environ | environment
    )
    return f"{int(peak) * (1 if sys.platform == 'darwin' else 1024) / 1e6:.0f} MB"
