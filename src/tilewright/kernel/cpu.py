"""What this processor can run."""

from cython.cimports.tilewright.kernel.machine import has_avx2


def runs_avx2() -> bool:
    return bool(has_avx2())
