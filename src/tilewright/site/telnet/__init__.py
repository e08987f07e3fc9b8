"""The line interface, with the commands of DOoM."""
