"""Rating lists, which rate players over a series of tournaments."""
