"""Runs many games at once: self-play, matches, training, folders of reviews and users' robots."""
