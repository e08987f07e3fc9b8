"""Imports a club's history from spreadsheets, and exports it to them.

An import goes through `reader`, then `matching`, then `importer`. `undo` takes one back.
"""
