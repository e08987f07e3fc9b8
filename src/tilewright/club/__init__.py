"""A club's members, results, pairings, statistics and ratings, with no database or web code."""
