"""Tables of results: their layouts, their rows, and the games that those make."""
