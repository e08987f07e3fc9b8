"""A game played at the keyboard."""
