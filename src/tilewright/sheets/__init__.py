"""Reads and writes spreadsheets, and works out the layout of tables of results and players."""
