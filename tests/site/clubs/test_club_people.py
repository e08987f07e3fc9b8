"""A club's members and their accounts, through merges and corrections."""

from pathlib import Path

import pytest
from club_site import NIGHT, Organiser

SHEETS = Path(__file__).parents[2] / "data" / "clubs"


@pytest.fixture
def club(host):
    return Organiser(host.member())


def give(club, person, member):
    person.ask("POST", f"{club.path}/members/{member}/claim")
    club.ask("PATCH", f"/members/{member}", {"claim": True})


def records_of(person):
    return [one["member"] for one in person.ask("GET", "/me/belongings")["clubs"]]


def test_the_offered_merge_keeps_the_starting_rating_and_the_division(club):
    sheet = (SHEETS / "club-members-tab.xlsx").read_bytes()
    club.ask("POST", "/imports?store=true", content=sheet)
    before = club.members()
    one, into = before["Jonathan Smith"]["id"], before["Jon Smith"]["id"]
    assert [one, into] in club.ask("GET", "/members")["alike"]
    assert club.ask("GET", f"/members/{one}/differences/{into}") == []
    club.ask("POST", f"/members/{one}/merge", {"into": into})
    jon = club.members()["Jon Smith"]
    assert (jon["rating"], jon["division"], jon["rating_now"]) == (1950, "A", 1882)
    club.ask("POST", f"/members/{one}/merge", {"into": None})
    assert club.members() == before


def test_a_merged_members_account_is_the_persons_only_one(host, club):
    club.enter(("Jon", 400, "Bo", 300), ("Jonathan", 410, "Bo", 310))
    jon, other = host.member(), host.member()
    give(club, jon, 3)
    other.ask("POST", f"{club.path}/members/1/claim")
    club.ask("POST", "/members/3/merge", {"into": 1})
    club.ask("PATCH", "/members/1", {"claim": True})
    assert (club.members()["Jon"]["account"], club.members()["Jon"]["claimant"]) == (jon.name, None)
    assert "claimed already" in host.member().refused("POST", f"{club.path}/members/1/claim")[1]
    assert jon.ask("GET", f"{club.path}/my-games")["name"] == "Jon"
    club.ask("PATCH", "/members/1", {"claim": False})
    assert jon.refused("GET", f"{club.path}/my-games")[0] == 403 and records_of(jon) == []


def test_of_two_accounts_one_is_chosen_and_the_other_has_no_rights_until_they_part(host, club):
    club.enter(("Jon", 400, "Bo", 300), ("Jonathan", 410, "Bo", 310))
    first, second = host.member(), host.member()
    give(club, first, 1)
    give(club, second, 3)
    assert "only one" in club.refused("POST", "/members/3/merge", {"into": 1})[1]
    [difference] = club.ask("GET", "/members/3/differences/1")
    assert (difference["member"], difference["into"]) == (second.name, first.name)
    merge = {"into": 1, "keep": {"account": "member"}}
    club.ask("POST", "/members/3/merge", merge)
    assert first.refused("GET", f"{club.path}/my-games")[0] == 403
    assert (records_of(first), records_of(second)) == ([], [3])
    club.ask("POST", "/members/3/merge", {"into": None})
    assert (records_of(first), records_of(second)) == ([1], [3])

    club.ask("POST", "/members/3/merge", merge)
    give(club, first, 2)
    club.ask("POST", "/members/3/merge", {"into": None})
    assert [x["account"] for x in club.members().values()] == [first.name, None, second.name]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("as_new", [True, False])
def test_a_paired_games_result_keeps_who_started_and_who_had_a_word_sheet(club, step, as_new):
    club.ask("POST", "/members", {"name": "Ada"})
    club.ask("POST", "/members", {"name": "Bo", "sheet": True})
    club.ask("POST", f"{NIGHT}/pairings", {"players": [1, 2]})
    club.ask("PATCH", "/members/2", {"sheet": False})
    card = {"names": ["Ada", "Bo"][::step], "scores": [400, 300]}
    if as_new:
        [game] = club.ask("POST", f"{NIGHT}/results", {"games": [card]})["games"]
    else:
        [game] = club.ask("PATCH", "/results/1", {"version": 0, "card": card})["games"]
    assert (game["names"][game["starter"]], game["sheets"]) == ("Ada", [False, True][::step])
