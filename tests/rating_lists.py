"""Small events, and a rating list on a running site as its keeper sees it."""

import datetime
from itertools import count

from tilewright.tournament import action_log
from tilewright.tournament.event import Action
from tilewright.tournament.models import Division, EventGame, EventPlayer, EventSettings

_scores = count()


def event_file(name, day, *players, games=None):
    """An event on a day of March 2031, whose players are numbered from 11.

    A player is a name, or a name with a rating and perhaps a membership number. A game is a round,
    two players' numbers and their scores. By default the first beats the second, and so on.
    """
    entered = []
    for id, player in enumerate(players, 11):
        who, rating, *number = (player, 1500) if isinstance(player, str) else player
        entered.append(EventPlayer(id, 1, who, rating, None, *number))
    if games is None:
        firsts = range(11, 10 + len(players), 2)
        games = [(1, id, id + 1, 401 + next(_scores) % 250, 400) for id in firsts]
    played = [EventGame(round, (a, b), (x, y)) for round, a, b, x, y in games]
    settings = EventSettings(name, day and datetime.date(2031, 3, day))
    action = Action("Imported", (), (settings, Division(1, "A"), *entered, *played))
    return action_log.encode_log([action_log.encode_action(action)])


def imported(director, content):
    made = director.ask("POST", "/events/import", content=content, params={"name": "an.event"})
    return made["id"]


class RatingList:
    def __init__(self, keeper, system="classic", id=None):
        self.keeper, self.events = keeper, []
        self.id = id or keeper.ask("POST", "/ratings", {"system": system})["id"]
        self.path = f"/ratings/{self.id}"

    def event(self, *details, **more):
        """Make an event, which is not put on the list."""
        return imported(self.keeper, event_file(*details, **more))

    def add(self, *details, **more):
        return self.put_on(self.event(*details, **more))

    def put_on(self, event):
        self.events.append(event)
        self.keeper.ask("PATCH", self.path, {"events": self.events})
        return event

    def take_off(self, event):
        self.events.remove(event)
        self.keeper.ask("PATCH", self.path, {"events": self.events})

    def start(self, sheet):
        content = sheet.encode() if isinstance(sheet, str) else sheet
        return self.keeper.ask("PUT", f"{self.path}/start", content=content)

    def rows(self):
        page = self.keeper.ask("GET", f"{self.path}/pages/list")
        return page["sections"][-1].get("rows", [])

    def figures(self):
        """Each name with its rating and games, from the public page."""
        return sorted((row[1]["text"], int(row[2]), int(row[4])) for row in self.rows())

    def games(self):
        return [(name, games) for name, _, games in self.figures()]

    def people(self, search=""):
        return self.keeper.ask("GET", f"{self.path}/people", params={"search": search})["people"]

    def id_of(self, name):
        [id] = [one["id"] for one in self.people() if name in (one["name"], one["membership"])]
        return id

    def questions(self):
        return self.keeper.ask("GET", f"{self.path}/questions")

    def doubts(self):
        return [(x["player"]["name"], x["player"]["doubt"]) for x in self.questions()["players"]]

    def duplicates(self):
        return [sorted(one["name"] for one in pair) for pair in self.questions()["duplicates"]]

    def change(self, action, **more):
        return self.keeper.ask("POST", f"{self.path}/people", {"action": action, **more})["person"]

    def refused(self, action, **more):
        return self.keeper.refused("POST", f"{self.path}/people", {"action": action, **more})[1]

    def at_desk(self, event, action, **more):
        command = {"action": action, "sure": True, **more}
        return self.keeper.ask("POST", f"/events/{event}/actions", command)

    def fill_in(self, event, answers=None):
        body = answers and {"answers": [{"player": x, "person": y} for x, y in answers.items()]}
        return self.keeper.ask("POST", f"/events/{event}/ratings-from/{self.id}", body)

    def entered(self, event):
        """Each player's name, with the rating and career games that the event has for them."""
        divisions = self.keeper.ask("GET", f"/events/{event}/desk")["divisions"]
        players = (player for division in divisions for player in division["players"])
        return {one["name"]: (one["rating"], one["career_games"]) for one in players}

    def exported(self):
        return self.keeper.get(f"{self.path}/export/csv").content
