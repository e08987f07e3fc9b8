"""Imports and exports events as the files of tsh, AuPair and ratings bodies, or as spreadsheets."""
