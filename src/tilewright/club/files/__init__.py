"""A club's history, from spreadsheets and to them."""
