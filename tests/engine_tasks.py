"""Tasks for an engine process, in a module that it can import."""

import os

from tilewright.errors import IllegalError


def process_id(work):
    return os.getpid()


def refuse(work):
    raise IllegalError("not so")


def die(work):
    os._exit(1)


def hoard(work):
    held = b"x" * 300_000_000
    return work.stop.wait(30), len(held)


def until_stopped(work):
    return work.stop.wait(120)


def learn_until_stopped(work):
    from tilewright import progress

    with progress.task("Learning the tiles", 2):
        work.stop.wait()
