"""Mirrors the static sites of events, clubs and rating lists to folders and web servers."""
