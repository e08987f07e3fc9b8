"""Tournaments on the site: the desk, the public pages, the players' own part, and rating lists."""
