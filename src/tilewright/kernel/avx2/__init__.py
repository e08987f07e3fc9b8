"""Holds the kernel's SIMD modules as compiled for processors with AVX2."""
