"""Game reviews: grading each turn of a played game, and writing the reports."""
