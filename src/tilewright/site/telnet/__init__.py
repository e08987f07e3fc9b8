"""Playing by telnet, with the command names of the DOoM crossword server."""
