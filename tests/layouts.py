"""Invented events, club seasons and rosters, written out in the many ways that people keep them."""

import datetime
from collections import defaultdict
from typing import NamedTuple

from workbooks import WORKBOOKS, delimited

GIVEN = ["Ada", "Bo", "Cy", "Di", "Léa", "Flo", "Gus", "Zoë", "Ivo", "Jun", "May", "April", "Wei"]
SURNAMES = ["Quill", "Marsh", "Okoro-Vane", "Tern", "Moreau", "O'Gant", "Hale", "Müller", "Round"]
# The headings of the first player, their score, the second player and their score.
HEADINGS = [
    ("Player 1", "Score 1", "Player 2", "Score 2"),
    ("player_a", "score_a", "player_b", "score_b"),
    ("P1", "P1 Score", "P2", "P2 Score"),
    ("Player1Name", "Player1Points", "Player2Name", "Player2Points"),
    ("Home", "Home score", "Away", "Away score"),
    ("Home player", "Score (home)", "Away player", "Score (away)"),
    ("Player", "Score", "Opponent", "Opponent's score"),
    ("Name", "For", "Opp", "Against"),
    ("Your name", "Your score", "Opponent's name", "Their score"),
    ("First player", "First player's score", "Second player", "Second player's score"),
    ("Player", "Pts for", "Versus", "Pts against"),
    ("Winner", "Winning score", "Loser", "Losing score"),
    ("Winner", "Winners Score", "Opponent", "Opponents Score"),
]
# These do not say whose a score is, so each has to stand beside its name.
BARE_HEADINGS = [
    ("Player", "Score", "Opponent", "Score"),
    ("Home", "Score", "Away", "Score"),
    ("Name", "Points", "Name", "Points"),
    ("Player 1", "Score", "Player 2", "Score"),
    ("Winner", "Score", "Loser", "Score"),
    ("Spieler 1", "Punkte 1", "Spieler 2", "Punkte 2"),
    ("Joueur", "Score", "Adversaire", "Score"),
    None,
]
BESIDE = [(0, 1, 2, 3), (2, 3, 0, 1), (0, 1, 3, 2), (2, 3, 1, 0), (1, 0, 2, 3), (1, 0, 3, 2)]
OF_A_SIDE = [x for x in HEADINGS if x[0] in ("Player", "Name", "Your name")]
ACROSS = [
    ("Opp {}", "For {}", "Ag {}"),
    ("Opponent", "Score", "Opp Score"),
    ("R{} opponent", "R{} score", "R{} opp score"),
    ("Game {} opponent", "Game {} for", "Game {} against"),
]
DATES = [
    *("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%y-%m-%d", "%d-%b-%y", "%d %B %Y"),
    *("%b %d, %Y 7pm", "%A %d %B %Y", "%m/%d/%Y 19:30:05", "%Y/%m/%d", "%d-%b", "%d/%m", None),
]
EXTRAS = {
    "Spread": lambda game: abs(game.scores[0] - game.scores[1]),
    "Total": lambda game: sum(game.scores),
    "Venue": lambda game: "Mill Lane",
    "Entered by": lambda game: game.names[0],
    "Checked": lambda game: "yes",
    "Result": lambda game: "W" if game.scores[0] > game.scores[1] else "L",
    "High word": lambda game: "QUIZZED",
    "High word score": lambda game: 60 + game.scores[0] % 90,
}


class Game(NamedTuple):
    division: str
    date: datetime.date
    round: int
    board: int
    names: tuple
    scores: tuple

    def reversed(self):
        return self._replace(names=self.names[::-1], scores=self.scores[::-1])


def people(chance, count):
    names = [f"{given} {surname}" for given in GIVEN for surname in SURNAMES]
    return chance.sample(names, count)


def event(chance):
    divisions, size = "ABC"[: chance.randint(1, 3)], chance.choice([2, 4, 6, 8])
    names, rounds = people(chance, size * len(divisions)), chance.randint(1, 5)
    date = datetime.date(2024, 3, 16)
    return [
        game
        for n, division in enumerate(divisions)
        for round in range(1, rounds + 1)
        for game in _round(chance, division, date, round, names[n * size :][:size])
    ]


def season(chance):
    names = people(chance, 10)
    first = datetime.date(2023, 1, 3) + datetime.timedelta(chance.randrange(500))
    games, rounds = [], chance.randint(1, 3)
    for week in range(chance.randint(1, 8)):
        here, date = chance.sample(names, chance.choice([2, 4, 6])), first + week * _WEEK
        games += (x for n in range(rounds) for x in _round(chance, "", date, n + 1, here))
    return games


_WEEK = datetime.timedelta(7)


def _round(chance, division, date, round, names):
    order = chance.sample(names, len(names))
    for board, pair in enumerate(zip(order[::2], order[1::2], strict=True), 1):
        yield Game(division, date, round, board, pair, tuple(chance.sample(range(230, 560), 2)))


def written(chance, games, *, dated):
    """Return the games as a file in a random layout, and that layout in words."""
    writer = _Writer(chance, games, dated)
    return writer.content(), vars(writer)


def saved(chance, tabs, hidden=(), as_workbook=False):
    """Save tabs in a random kind of file, with a title and empty rows now and then."""
    for rows in tabs.values():
        if chance.random() < 0.3:
            rows[:0] = [["Mill Lane Scrabble, spring"], []]
        if chance.random() < 0.2:
            rows.insert(chance.randint(1, len(rows)), [])
        if chance.random() < 0.1:
            rows[:] = [["", *row] for row in rows]
    if as_workbook or len(tabs) > 1:
        return chance.choice(WORKBOOKS)(tabs, hidden)
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16"])
    newline, pad = chance.choice(["\n", "\r\n"]), chance.random() < 0.5
    return delimited(*tabs.values(), chance.choice(",;\t"), encoding, newline, pad)


class _Writer:
    def __init__(self, chance, games, dated):
        self.chance, self.games, self.dated = chance, games, dated
        self.shape = chance.choice(["games", "games", "games", "sides", "across", "boards"])
        self.is_workbook = chance.random() < 0.4
        self.date_form = chance.choice(DATES)
        self.is_workbook |= self.date_form is None
        places = ["column", "column", "section", "tab"]
        self.places = {"date": chance.choice(places)} if dated else {}
        if len({game.division for game in games}) > 1:
            self.places["division"] = chance.choice(places)
        if self.shape != "across":
            rounds = [*places, None] if not dated else ["column", "section", None]
            self.places["round"] = chance.choice(rounds[:-1] if self.shape == "boards" else rounds)
        self.is_workbook |= "tab" in self.places.values()
        self.headings, self.order = self._headings()
        self.labels = {
            "date": chance.choice(["Date", "Night", "Date played"]),
            "division": chance.choice(["Division", "Div", "Section"]),
            "round": chance.choice(["Round", "Rd", "Game", "Round no."]),
        }
        if self.headings is None:  # nothing then says what a further column is
            self.places = {x: "section" if x != "date" and y else y for x, y in self.places.items()}
        self.extras = chance.sample(list(EXTRAS), chance.randint(0, 2)) if self.headings else []
        self.extras = [] if self.shape in ("across", "boards") else self.extras
        self.match_points = self.shape == "games" and self.headings and chance.random() < 0.15
        self.blanks_repeated_dates = self.shape == "games" and chance.random() < 0.2
        self.case = chance.choice([str, str, str.upper, str.lower])
        self.mixing = chance.random()

    def _headings(self):
        chance = self.chance
        if self.shape == "across":
            return chance.choice(ACROSS), chance.choice([(0, 1, 2), (0, 2, 1), (1, 2, 0)])
        if self.shape == "boards":
            return ("Name", "Score"), chance.choice([(0, 1), (1, 0)])
        if self.shape == "games" and chance.random() < 0.4:
            return chance.choice(BARE_HEADINGS), chance.choice(BESIDE)
        headings = chance.choice(OF_A_SIDE if self.shape == "sides" else HEADINGS)
        return headings, tuple(chance.sample(range(4), 4))

    def content(self):
        tabs = {}
        for name, games in self._groups(self.games, "tab").items():
            rows = []
            is_repeated = self.chance.random() < 0.5
            for label, own in self._groups(games, "section").items():
                table = self._table(own)
                heading = table[:1] if self.headings and (is_repeated or not rows) else []
                label_row = [[label]] if label else []
                top = [*label_row, *heading] if is_repeated else [*heading, *label_row]
                rows += [*top, *table[1:]]
            tabs[name.replace("/", "-").replace(":", ".") or "Results"] = rows
        hidden = []
        if self.is_workbook and self.chance.random() < 0.3:
            hidden = ["old copy"]
            tabs["old copy"] = self._table(
                [x.reversed()._replace(names=x.names) for x in self.games]
            )
        if self.is_workbook and self.chance.random() < 0.3:
            names = sorted({name for game in self.games for name in game.names})
            table = [[n, name, "North", 2, 400 + n, 380] for n, name in enumerate(names, 1)]
            tabs["Table"] = [["Rank", "Name", "Club", "Wins", "High game", "Average"], *table]
        self.tabs = tabs
        return saved(self.chance, tabs, hidden, self.is_workbook)

    def _groups(self, games, place):
        groups = defaultdict(list)
        for game in games:
            date = str(self._date(game.date)).partition(" 19:")[0]
            parts = {"division": f"Division {game.division}", "date": date}
            parts["round"] = f"Round {game.round}"
            groups[" ".join(x for y, x in parts.items() if self.places.get(y) == place)].append(
                game
            )
        return groups

    def _date(self, date):
        return date.strftime(self.date_form) if self.date_form else date

    def _table(self, games):
        """Return the headings and the rows."""
        fields = [field for field, place in self.places.items() if place == "column"]
        if self.shape == "across":
            return self._across(games, fields)
        if self.shape != "games":
            games = [side for game in games for side in (game, game.reversed())]
            if self.mixing < 0.5:
                games.sort(key=lambda game: game.names[0])
        rows, last_date = [], None
        for game in games:
            if self.headings and self.headings[0] == "Winner" and game.scores[0] < game.scores[1]:
                game = game.reversed()
            values = {"date": self._date(game.date), "division": game.division, "round": game.round}
            if self.blanks_repeated_dates and game.date == last_date:
                values["date"] = ""
            last_date = game.date
            core = (game.names[0], game.scores[0], game.names[1], game.scores[1])
            won = game.scores[0] > game.scores[1]
            rows.append(
                self._arranged(
                    [values[field] for field in fields] + [game.board][: self.shape == "boards"],
                    core,
                    [EXTRAS[x](game) for x in self.extras]
                    + [1 + 2 * won, 3 - 2 * won][: 2 * bool(self.match_points)],
                )
            )
        labels = [self.labels[field] for field in fields] + ["Board"][: self.shape == "boards"]
        others = self.extras + ["Points 1", "Points 2"][: 2 * bool(self.match_points)]
        return [
            list(map(self.case, self._arranged(labels, self.headings or "????", others))),
            *rows,
        ]

    def _arranged(self, fields, core, extras):
        core = [core[at] for at in self.order]
        if self.mixing > 0.8 and self.headings:
            return [*extras, *core, *fields]
        return [*fields, *core, *extras]

    def _across(self, games, fields):
        cards = defaultdict(list)
        for game in games:
            for side in (game, game.reversed()):
                cards[side.date, side.division, side.names[0]].append(side)
        count = max(map(len, cards.values()))
        headings = [self.labels[field] for field in fields] + ["Player"]
        headings += (self.headings[at].format(n + 1) for n in range(count) for at in self.order)
        rows = [[*headings, "Wins", "Spread"]]
        for (date, division, name), sides in cards.items():
            row = [{"date": self._date(date), "division": division}[field] for field in fields]
            row += [name, *((x.names[1], *x.scores)[at] for x in sides for at in self.order)]
            wins = sum(side.scores[0] > side.scores[1] for side in sides)
            rows.append([*row, wins, sum(side.scores[0] - side.scores[1] for side in sides)])
        return rows


def roster(chance):
    """Return each player's name, rating and division."""
    divisions = chance.choice([[""], ["A", "B"], ["A", "B", "C"], ["Premier", "Novice"]])
    names = people(chance, chance.randint(2, 6) * len(divisions))
    return [
        (
            name,
            chance.randint(600, 2100) if n % 7 != 6 else 0,
            divisions[n * len(divisions) // len(names)],
        )
        for n, name in enumerate(names)
    ]


def written_roster(chance, players):
    has_divisions = bool(players[0][2])
    place = chance.choice(["column", "section", "tab"]) if has_divisions else ""
    names = chance.choice(
        [
            ("Name",),
            ("Player",),
            ("Full name",),
            ("First name", "Last name"),
            ("Given name", "Surname"),
            ("First name", "Name"),
            ("Name", "Surname"),
        ]
    )
    rating = chance.choice(
        ["Rating", "RTG", "Club rating", "Rating (NASPA)", "NASPA", "WESPA rating", "Elo", "CSW"]
    )
    others = {"Club": "North", "E-mail": "a@example.org", "Paid": "yes", "Phone": "07700 900123"}
    others = dict(chance.sample(sorted(others.items()), chance.randint(0, 2)))
    headings = [*names, rating, *others, *(["Div"] if place == "column" else [])]
    order = chance.sample(range(len(headings)), len(headings))
    is_headed = len(headings) > 2 or chance.random() < 0.6
    order = order if is_headed else [0, 1]
    tabs, last = defaultdict(list), None
    for name, own, division in players:
        rows = tabs[chance.choice([division]) if place == "tab" else "Entries"]
        rows += [[headings[at] for at in order]] if is_headed and not rows else []
        rows += [[f"Division {division}"]] if place == "section" and division != last else []
        cells = [*(name.split() if names[1:] else [name]), own or "", *others.values(), division]
        rows.append([cells[at] for at in order])
        last = division
    return saved(chance, tabs, as_workbook=chance.random() < 0.3), dict(tabs)
