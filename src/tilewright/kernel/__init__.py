"""The engine's inner loops, in Python that Cython compiles. Start at `movegen.py` or `endgame.py`.

A function that other modules call gets its C signature from the `.pxd` file beside it, and a
private one from its decorators. Nothing here checks its arguments, so callers must check them
first.
"""

import os

try:
    from tilewright.kernel.cpu import vector_builds
except ImportError as error:
    raise ImportError("Tilewright's kernel is not compiled: run `make build`.") from error

# The modules with vector code are built several times under the same names. With one build's
# folder first on the path, every import finds that build, even an import by a compiled module.
_wanted = os.environ.get("TILEWRIGHT_VECTORS")
VECTORS = _wanted if _wanted in vector_builds() else vector_builds()[0]
if VECTORS != "baseline":
    __path__.insert(0, os.path.join(os.path.dirname(__file__), VECTORS))
