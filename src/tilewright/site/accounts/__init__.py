"""Guests, accounts, signing in, and tokens for programs."""
