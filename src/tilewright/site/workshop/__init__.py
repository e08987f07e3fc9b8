"""Boards and tile sets that players design."""
