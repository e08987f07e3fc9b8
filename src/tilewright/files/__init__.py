"""Reads and writes files safely, and knows the user's folders."""
