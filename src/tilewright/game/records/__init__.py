"""Game records from other programs, and how they are checked and turned into events."""
