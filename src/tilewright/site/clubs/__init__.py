"""The clubs of a site."""
