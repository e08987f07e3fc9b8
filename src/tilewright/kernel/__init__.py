"""The compiled loops. Callers check every input first: nothing here distrusts its arguments."""

import os

try:
    from tilewright.kernel.cpu import runs_avx2
except ImportError as error:
    raise ImportError("Tilewright's kernel is not compiled: run `make build`.") from error

# The modules with vector code are built twice under the same names. Putting the faster folder
# first makes every import find that build, also the imports of one compiled module by another.
_AVX2 = os.path.join(os.path.dirname(__file__), "avx2")
VECTORS = "portable"
if runs_avx2() and os.environ.get("TILEWRIGHT_VECTORS") != "portable":
    __path__.insert(0, _AVX2)
    VECTORS = "avx2"
