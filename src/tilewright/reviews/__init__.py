"""Grading a game that has been played, and writing that up."""
