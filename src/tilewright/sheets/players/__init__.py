"""Reads tables of players: rosters, rating lists and clubs' lists of members."""
