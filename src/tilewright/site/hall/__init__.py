"""An event's logo and photographs, and the scoreboard and round clock for its hall."""
