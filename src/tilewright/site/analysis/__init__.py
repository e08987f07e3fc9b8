"""The analysis board: loading positions, trying moves, engine searches, and reviews of games."""
