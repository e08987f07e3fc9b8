"""Tournaments, which the product calls events: their history, standings, pairings and files."""
