"""A file's name finds its player, and never one of two whom it could mean."""

import pytest
from directing import Run

from tilewright.site.hall.photo_names import match_files
from tilewright.tournament.director import registration
from tilewright.tournament.roster import RosterEntry

DATABASES = ["sqlite"]
NAMES = ["Quill, Ada", "Jan van der Berg", "Zoë O'Neil-Müller", "Jo Smith", "Jo Smith (2)"]
NAMES += ["Lee Kim", "Kim Lee", "J. R. Pryce"]
MEMBERSHIPS = {"Jo Smith": "AA000123", "Lee Kim": "3"}


@pytest.fixture
def run():
    run = Run(1)
    run.do(registration.remove_player, run[1])
    roster = [RosterEntry(x, 1900 - n, None, MEMBERSHIPS.get(x, "")) for n, x in enumerate(NAMES)]
    run.do(registration.enter_players, roster, sure=True)
    return run


def outcomes(run, *files):
    matches = match_files(run.event, files)
    return [run.event.players[x.player].name if x.player else x.problem for x in matches]


def test_a_file_is_matched_by_name_or_number(run):
    for file, name in {
        "quill_ada.jpg": "Quill, Ada",
        "Ada Quill.PNG": "Quill, Ada",
        "ada-quill.jpg.jpg": "Quill, Ada",
        "001.jpeg": "Quill, Ada",
        "van_der_berg_jan.jpg": "Jan van der Berg",
        "vanderberg_jan.jpg": "Jan van der Berg",
        "oneilmuller_zoe.jpg": "Zoë O'Neil-Müller",
        "Zoe\u0308 O’Neil Mueller.heic": "Zoë O'Neil-Müller",
        "aa000123.gif": "Jo Smith",
        "Jo Smith (2).jpg": "Jo Smith (2)",
        "J. R. Pryce": "J. R. Pryce",
    }.items():
        assert outcomes(run, file) == [name], file


def test_nothing_is_guessed(run):
    nobody = ["Ada.jpg", "Ada Quil.jpg", "IMG_0002.jpg", "9.jpg", ".jpg", "", "_"]
    assert {*outcomes(run, *nobody)} == {"no player has this name, number or membership number"}
    assert outcomes(run, "smith_jo.jpg", "lee_kim.jpg", "3.jpg") == [
        "this could be Jo Smith (#4) or Jo Smith (2) (#5)",
        "this could be Lee Kim (#6) or Kim Lee (#7)",
        "this could be Zoë O'Neil-Müller (#3) or Lee Kim (#6)",
    ]
    twice = "Quill, Ada (#1) has more than one file: 1.jpg and quill_ada.png"
    assert outcomes(run, "1.jpg", "quill_ada.png") == [twice, twice]


def test_a_number_needs_its_divisions_letter_if_two_divisions_have_it(run):
    run.do(registration.split_divisions, [6, 2])
    assert outcomes(run, "1.jpg", "b-02.jpg", "4.jpg") == [
        "this could be Quill, Ada (A1) or Kim Lee (B1)",
        "J. R. Pryce",
        "Jo Smith",
    ]
