"""Reads the small event files of the tests."""

from helpers import DATA

from tilewright.names import person_key
from tilewright.tournament.files.importer import read_files
from tilewright.tournament.standings import standings

EVENTS = DATA / "events"


def records(event, through=None):
    return {
        person_key(line.player.name): (line.wins, line.losses, line.spread)
        for division in event.all_divisions()
        for line in standings(event, division, through)
    }


def read(name, text):
    return read_files({name: text.encode() if isinstance(text, str) else text})


def sample(name):
    return (EVENTS / name).read_text("utf-8")
