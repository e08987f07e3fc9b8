"""Tournaments on the site: the director's desk, the public pages and the players' own page."""
