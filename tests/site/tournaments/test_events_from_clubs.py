"""A club's members enter an event with the ratings that they had before its date."""

from club_site import Organiser
from events import Event


def test_an_event_dated_earlier_gets_the_ratings_from_before_that_day(host):
    club = Organiser(host.member())

    def entered(date=None):
        event = Event(club.person)
        if date:
            event.act("settings", date=date)
        source = f"{event.path}/players-from{club.path.removeprefix('/clubs')}"
        club.person.ask("POST", source, {"members": [1, 2]})
        [division] = club.person.ask("GET", f"{event.path}/desk")["divisions"]
        return {x["name"]: (x["rating"], x["career_games"]) for x in division["players"]}

    club.enter(("Ada", 400, "Bo", 300), night="/nights/2024-03-04")
    after_one_night = entered()
    club.enter(("Ada", 300, "Bo", 450), night="/nights/2024-03-11")
    assert entered("2024-03-05") == entered("2024-03-11") == after_one_night
    assert entered("2024-03-12") == entered() != after_one_night
    assert after_one_night["Ada"][1] == 1
    assert entered("2024-03-04") == {"Ada": (0, None), "Bo": (0, None)}
