"""An event on a running site, as its director sees it."""

from directing import NAMES


class Event:
    def __init__(self, director, count=0, rounds=0, method="swiss", id=None):
        self.director = director
        self.id = id or director.ask("POST", "/events", {"name": "Spring Open"})["id"]
        self.path = f"/events/{self.id}"
        if count:
            roster = "\n".join(f"{NAMES[n]} {2000 - 50 * n}" for n in range(count))
            self.act("enter", roster=roster, division=1)
        if rounds:
            self.act("change-division", division=1, schedule=[{"method": method}] * rounds)

    def act(self, action, by=None, **more):
        return (by or self.director).ask("POST", f"{self.path}/actions", {"action": action, **more})

    def refused(self, action, by=None, **more):
        return (by or self.director).refused(
            "POST", f"{self.path}/actions", {"action": action, **more}
        )

    def pair(self, round=1):
        self.act("pair", division=1, round=round)
        return self

    def games(self, round=1):
        return self.director.ask("GET", f"{self.path}/divisions/1/rounds/{round}")["games"]

    def history(self):
        return self.director.ask("GET", f"{self.path}/history")

    def rows(self, page="standings"):
        rows = self.director.ask("GET", f"{self.path}/pages/{page}")["sections"][0]["rows"]
        return [[cell if isinstance(cell, str) else cell["text"] for cell in row] for row in rows]

    def invite(self, visitor, name, role="assistant"):
        helper = self.director.ask("POST", f"{self.path}/staff", {"name": name, "role": role})
        visitor.ask("POST", f"{self.path}/join", {"code": helper["code"]})
        visitor.helper = helper
        return visitor

    def code(self, player):
        codes = self.director.ask("POST", f"{self.path}/codes")
        return next(one["code"] for one in codes if one["player"] == player)

    def hand_code(self, visitor, player):
        visitor.ask("POST", f"{self.path}/join", {"code": self.code(player).lower()})
        return visitor
