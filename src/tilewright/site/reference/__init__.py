"""The reference pages: rules, notation, word lists and the API."""
