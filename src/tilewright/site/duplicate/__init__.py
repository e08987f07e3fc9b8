"""Duplicate Scrabble, played alone, in a room or as the daily contest.

A deal is a whole game's racks and top plays. A session (a row of `sittings`) is one person, or one
room, playing through a deal.
"""
