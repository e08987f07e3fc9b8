"""Readers for word-list files: text, CSV, JSON, Zyzzyva's lists and word graphs."""
