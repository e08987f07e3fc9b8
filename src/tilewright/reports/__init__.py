"""Describes pages of tables and charts as data, to be shown on the site, paper or a terminal."""
