"""A club's marks and figures follow the word lists, records and reviews that they came from."""

import time
from pathlib import Path

import pytest
from club_site import Organiser
from helpers import static_game, written
from serving import eventually, hosted
from sqlalchemy import select, update

from tilewright.lexicon import registry
from tilewright.site.analysis.tables import reviews
from tilewright.site.clubs.repository import ClubRepository

SHEET = (Path(__file__).parents[2] / "data" / "clubs" / "club-bingos.csv").read_bytes()


@pytest.fixture
def host(home):
    with hosted(home) as running:
        yield running


@pytest.fixture
def install(tmp_path):
    def add(*words):
        file = written(tmp_path, "ours.txt", "\n".join(words))
        registry.install_file(file, "ours", None, replace=True, skip_bad=False)

    return add


def test_marks_follow_the_clubs_list_and_its_words_but_a_typed_one_stays(host, install):
    club = Organiser(host.member())
    club.ask("POST", "/imports?store=true", content=SHEET)
    card = {"names": ["Ann", "Bob"], "scores": [400, 300], "bingos": ["FACEPALM", "NASTIER*"]}
    club.ask("POST", "/nights/2026-09-01/results", {"games": [card]})
    assert "Phony of the week: FACEPALM*" in club.text("night-2026-09-01")

    def bingos():
        return [
            x for game in club.ask("GET", "/nights/2026-09-01")["games"] for x in game["bingos"]
        ]

    card["bingos"] = bingos()[2:]  # as the form sends them back
    club.ask("PATCH", "/results/2", {"version": 1, "card": card})
    install("FACEPALM", "RETAINS", "NASTIER")
    club.ask("PUT", "", {"name": "Mill Lane", "word_list": "ours", "rating_by_list": True})
    assert bingos() == ["FACEPALM 158", "RETAINS 70", "FACEPALM", "NASTIER*"]
    assert "Word of the week: FACEPALM" in club.text("night-2026-09-01")
    assert "FACEPALM 158" in club.text("records")
    figures = dict(club.ask("GET", "/pages/player-1")["sections"][0]["pairs"])
    assert figures["Rating in ours"] == figures["Rating"]

    install("FACEPALM", "NASTIER")
    assert bingos()[1] == "RETAINS* 70"
    id = club.path.split("/")[-1]
    assert (
        ClubRepository(host.site.database).get(id).state.results
        == host.site[ClubRepository].get(id).state.results
    )


def test_mistakes_follow_a_review_that_is_done_again(host, engine, tmp_path):
    club, game = Organiser(host.member()), static_game(engine, 3, until_bag=70)
    game.write(tmp_path / "game.gcg")
    record = club.person.upload((tmp_path / "game.gcg").read_bytes())
    club.enter(("Ann", game.scores[0], "Bo", game.scores[1]))
    club.ask("PATCH", "/results/1", {"version": 1, "record": record})

    def figures():
        return dict(club.ask("GET", "/pages/player-1")["sections"][-2]["pairs"])

    eventually(lambda: figures()["Mistakes a turn"] != "–")
    with host.site.database.writing() as db:
        tally = db.scalar(select(reviews.c.tally))
        for phase in tally[0]["phases"].values():
            phase["errors"] = 3 * phase["turns"]
        db.execute(update(reviews).values(tally=tally, finished=time.time()))
    assert figures()["Mistakes a turn"] == "3.00"


def test_a_records_phonies_are_counted_once_its_list_is_installed(host, install):
    club, record = Organiser(host.member()), "#lexicon ours\n#player1 Ann Ann\n#player2 Bo Bo\n"
    record += ">Ann: ACEFLMP 8D PLACE +24 24\n>Bo: AEINRST 8D .....S +10 10\n"
    club.enter(("Ann", 400, "Bo", 300))
    club.ask("PATCH", "/results/1", {"version": 1, "record": club.person.upload(record.encode())})

    def phonies():
        return dict(club.ask("GET", "/pages/player-2")["sections"][-2]["pairs"])["Phonies"]

    assert phonies() == "0"
    install("PLACE")
    assert phonies() == "1"
    install("PLACE", "PLACES")
    assert phonies() == "0"
