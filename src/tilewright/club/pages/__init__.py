"""A club's pages, for the site, a static copy of it, paper and the terminal."""
