"""Spreadsheets of results, read as an event, as scores to enter, or as a history to rate."""
