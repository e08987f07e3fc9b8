"""The home page and a person's own pages, which show something of every feature."""
