"""Duplicate: alone, in a room, or as the day's contest."""
