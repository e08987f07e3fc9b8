"""Rating lists on the site, which rate players over a history of tournaments."""
