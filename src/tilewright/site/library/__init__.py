"""Finished, uploaded and entered games."""
