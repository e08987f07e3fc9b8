"""The web site: a folder for each feature, and `core` for what they share."""
