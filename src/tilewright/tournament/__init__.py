"""Tournaments: the log of an event, its standings, its pairings and its files."""
