"""Pairing methods. They see only a `Field`, so that anything with players can use them."""
