"""Plays games whenever it is told to, so that several processes can start at the same moment."""

import sys

from tilewright import Engine, selfplay

engine = Engine()
for line in sys.stdin:
    games, threads = map(int, line.split())
    run = selfplay(games, engine=engine, seed=1, threads=threads)
    print(run.games / run.seconds, flush=True)
