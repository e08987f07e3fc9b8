"""The word judge and its locked stations."""
