"""Reads tables of results: guesses their layouts, parses their rows, and joins rows into games."""
