"""Playing on the site: live games, the lobby, clocks, robots, chat and the players' ratings."""
