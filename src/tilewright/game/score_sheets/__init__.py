"""Paper score sheets: turning typed rows into a game, and a game back into rows."""
