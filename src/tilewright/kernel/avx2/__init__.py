"""Holds the builds of the vector modules for processors with AVX2."""
