"""The files of tsh, the tournament program, and the NASPA submission that is based on them."""
