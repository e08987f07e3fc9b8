"""An event's pages, as data that the site, the terminal and the exported web site all show."""
