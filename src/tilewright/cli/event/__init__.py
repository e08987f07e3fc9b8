"""`event`: runs a whole tournament from the terminal, in one file."""
