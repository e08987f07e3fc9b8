"""Runs the command line, for `python -m tilewright`."""

from tilewright.cli.main import main

main()
