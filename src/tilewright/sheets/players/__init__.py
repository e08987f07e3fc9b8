"""Rosters, rating lists and lists of members."""
