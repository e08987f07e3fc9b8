"""A club on a running site, through the API or a browser."""

NIGHT = "/nights/2031-03-04"


class Organiser:
    def __init__(self, person, **settings):
        self.person = person
        self.path = (
            "/clubs/" + person.ask("POST", "/clubs", {"name": "Mill Lane", **settings})["id"]
        )

    def ask(self, method, path, body=None, **more):
        return self.person.ask(method, self.path + path, body, **more)

    def refused(self, method, path, body=None, **more):
        return self.person.refused(method, self.path + path, body, **more)

    def enter(self, *games, night=NIGHT, **more):
        cards = [{"names": [a, b], "scores": [x, y]} for a, x, b, y in games]
        return self.ask("POST", f"{night}/results", {"games": cards, **more})

    def members(self):
        return {one["name"]: one for one in self.ask("GET", "/members")["members"]}

    def text(self, page):
        return self.person.get(f"{self.person.url}{self.path}/{page}").text


def new_club(new_tab, host, page="desk", **options):
    person = host.member()
    path = "/clubs/" + person.ask("POST", "/clubs", {"name": "Mill Lane"})["id"]
    tab = new_tab(host, person=person, **options)
    tab.page.goto(f"{path}/{page}")
    return tab, person, path
