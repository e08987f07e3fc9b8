"""The version of the engine's answers, which is part of the key of every stored answer."""

# Raise this whenever a search, the bundled values or quick training gives other answers than
# before. tests/engine/test_identity.py fails until you do.
ENGINE_VERSION = 1
