"""A club: its nights, its statistics, and its history in and out."""
