"""What this processor can run."""

from cython.cimports.tilewright.kernel.machine import has_avx2, has_ssse3


def vector_builds() -> list[str]:
    """Fastest first. The baseline uses NEON on Arm, and plain loops anywhere else."""
    builds = (("avx2", has_avx2()), ("ssse3", has_ssse3()), ("baseline", True))
    return [name for name, runs in builds if runs]
