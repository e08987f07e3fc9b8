"""The owner's settings: accounts, word lists and leave values."""
