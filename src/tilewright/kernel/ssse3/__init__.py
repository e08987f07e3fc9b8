"""Holds the builds of the vector modules for processors with SSSE3."""
