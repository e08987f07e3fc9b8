"""The compiled loops. Callers check every input first: nothing here distrusts its arguments."""

import os

try:
    from tilewright.kernel.cpu import vector_builds
except ImportError as error:
    raise ImportError("Tilewright's kernel is not compiled: run `make build`.") from error

# The modules with vector code are built several times under the same names. Putting one build's
# folder first makes every import find it, also the imports of one compiled module by another.
_wanted = os.environ.get("TILEWRIGHT_VECTORS")
VECTORS = _wanted if _wanted in vector_builds() else vector_builds()[0]
if VECTORS != "baseline":
    __path__.insert(0, os.path.join(os.path.dirname(__file__), VECTORS))
