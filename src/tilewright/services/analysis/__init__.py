"""Positions, searches and reviews."""
