"""Alphabets, tile sets and board layouts."""
