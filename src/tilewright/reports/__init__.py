"""Pages of tables and charts, as data. The site, a printer and a terminal show the same ones."""
