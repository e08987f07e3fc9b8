"""The `event` commands, which run a whole tournament from the terminal in one file."""
