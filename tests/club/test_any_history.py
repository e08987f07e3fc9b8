"""A club through its services and database, beside a plain model of what has been done to it.

The model knows which row of the organiser's sheet is which game, so it does no matching. Each game
has a first score that is its own and never changes, by which the product can tell it too.
"""

import datetime
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count, groupby
from types import SimpleNamespace

import pytest
from clubs import read, shown
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tilewright import InputError
from tilewright.club.files import exporter, importer, undo
from tilewright.lexicon import registry
from tilewright.rating import period
from tilewright.rating.systems import get_system
from tilewright.site.clubs import imports, nights, roster
from tilewright.site.clubs.directory import ClubDirectory, parse_settings
from tilewright.site.clubs.nights import NightService
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.clubs.schemas import (
    ClubMemberUpdate,
    ClubResultBatch,
    ClubResultCreate,
    ClubResultUpdate,
    ClubSettingsSchema,
    MemberMergeRequest,
)
from tilewright.site.core.people import add_person
from tilewright.site.core.site import Site

SPELLINGS = {"Zoë Müller": "Zoe Muller", "Pat O'Neil": "ONeil, Pat"}
SPELLINGS |= {other: one for one, other in SPELLINGS.items()}
NAMES = [*SPELLINGS, "Jon Smith", "Jonathan Smith", "Bo Marsh", "Cy Okoro"]
DATES = ["2020-01-07", "2020-02-04", "2021-03-02"]
WORDS = ["RETAINS", "FACEPALM", "NASTIER"]
EDITIONS = [{"RETAINS"}, {"RETAINS", "FACEPALM"}, {"NASTIER", "FACEPALM"}]
PAIRS = st.permutations(NAMES).map(lambda names: tuple(names[:2]))
BINGOS = st.sampled_from([*WORDS, "RETAINS*", "FACEPALM#"])
LISTS = ["", "", "ours", "theirs", "missing"]
INDEX = st.integers(0, 59)


@dataclass(frozen=True)
class Row:
    date: str
    names: tuple
    scores: tuple
    bingo: str = ""
    word_list: str = ""


@dataclass(eq=False)
class Game:
    by_hand: Row | None = None  # as a person last saved it
    said: dict = field(default_factory=dict)  # what each import since then made of it
    imports: set = field(default_factory=set)  # all that have it
    before_correction: Row | None = None
    deleted: bool = False
    has_twin: bool = False
    note: str = ""

    @property
    def row(self):
        return self.said[max(self.said)] if self.said else self.by_hand


class ClubHistory(RuleBasedStateMachine):
    def __init__(self, site, person, files):
        super().__init__()
        self.clubs, self.database, self.person, self.files = (
            SimpleNamespace(
                repository=site[ClubRepository],
                directory=site[ClubDirectory],
                nights=site[NightService],
            ),
            site.database,
            person,
            files,
        )
        self.rules = ClubSettingsSchema(
            name="Club", word_list="ours", minimum=1, rating_by_list=True
        )
        self.id = self.clubs.repository.create(parse_settings(self.rules), person.id)
        self.words, self.sheet, self.games, self.imports = {}, [], [], set()
        self.ratings, self.merges = {}, {}  # by name; and each merged name's other, and who won
        self.firsts, self.seconds = count(301, 2), count(200, 4)
        self.install("ours", 0)
        self.install("theirs", 1)

    # The model.

    def who(self, name):
        return self.who(self.merges[name][0]) if name in self.merges else name

    def start_of(self, name):
        rating = self.ratings[name]
        for other, (into, prevails) in self.merges.items():
            if into == name and (prevails or not rating):
                rating = self.start_of(other) or rating
        return rating

    def meet(self, pairs):
        """Take in the names of some games. A name that the club has is matched first."""
        names = [name for pair in pairs for name in pair]
        for name in sorted(names, key=lambda x: SPELLINGS.get(x) not in self.ratings):
            other = SPELLINGS.get(name)
            if name not in self.ratings and other in self.ratings:
                met = [x for pair in pairs if name in pair for x in pair if x in self.ratings]
                if self.who(other) not in map(self.who, met):
                    self.merges[name] = self.who(other), False
            self.ratings.setdefault(name, 0)

    def surviving(self):
        rows = [game.row for game in self.games if not game.deleted]
        rows = [replace(x, names=tuple(map(self.who, x.names))) for x in rows]
        return sorted(dict.fromkeys(rows), key=lambda row: row.date)

    def mark_of(self, row):
        words = self.words.get(row.word_list or self.rules.word_list)
        if row.bingo[-1] in "*#" or words is None:
            return row.bingo
        other = self.words.get(self.rules.mark, WORDS)
        return row.bingo + ("*" if row.bingo not in words else "" if row.bingo in other else "#")

    def rated(self, rows):
        records = {}
        for date, tonight in groupby(rows, lambda row: row.date):
            day = datetime.date.fromisoformat(date)
            games = tuple(period.RatedGame(1, *row.names, *row.scores) for row in tonight)
            names = {name for game in games for name in game[1:3]}
            players = {
                x: records.get(x, period.RatingRecord(self.start_of(x) or None)) for x in names
            }
            for name, x in get_system("glicko2")(period.Period("", players, games, 1, day)).items():
                records[name] = replace(x.after, last_played=day)
        return {name: pytest.approx(x.rating, abs=0.501) for name, x in records.items()}

    def check(self, club):
        rows, totals = self.surviving(), {}
        for row in rows:
            for name, (own, other) in zip(row.names, (row.scores, row.scores[::-1]), strict=True):
                games, wins, spread = totals.get(name, (0, 0, 0))
                totals[name] = games + 1, wins + (own > other), spread + own - other
        table = shown(club, "all-time").get("Table", [])
        figures = ((x["Player"], x["Games"], x["W–L"].split("–")[0], x["Spread"]) for x in table)
        assert {name: tuple(map(int, own)) for name, *own in figures} == totals
        people = {x.name: x.rating for x in club.state.people.values()}
        assert people == {x: self.start_of(x) for x in self.ratings if x not in self.merges}

        pools = {"All": rows}
        for row in rows:
            pools.setdefault(row.word_list or self.rules.word_list, []).append(row)
        pages = {club.state.lists[n]: f"ratings-{n}" for n in club.ratings_by_list}
        assert pages.keys() == pools.keys() - {"All"}
        for name, page in {"All": "ratings", **pages}.items():
            lines = [line for part in shown(club, page).values() for line in part]
            assert {x["Player"]: int(x["Rating"]) for x in lines} == self.rated(pools[name])
        for date, tonight in groupby(rows, lambda row: row.date):
            bingos = shown(club, f"night-{date}").get("Bingos", [])
            assert Counter((x["Player"], x["Word"]) for x in bingos) == Counter(
                (row.names[0], self.mark_of(row)) for row in tonight if row.bingo
            )
        notes = [game.note for game in club.state.results.values() if game.stands and game.note]
        assert sorted(notes) == sorted(x.note for x in self.games if x.note and not x.deleted)

    @invariant()
    def the_figures_are_those_of_the_surviving_games(self):
        self.check(self.clubs.repository.get(self.id))

    # The product.

    @property
    def state(self):
        return self.clubs.repository.get(self.id).state

    def member(self, name):
        return next(x.id for x in self.state.members.values() if x.name == name and not x.void)

    def change(self, game, **asked):
        [stored] = (
            x
            for x in self.state.results.values()
            if x.scores == game.row.scores and x.state != "void"
        )
        asked = ClubResultUpdate(version=stored.version, **asked)
        self.clubs.nights.change_result(self.person, self.id, stored.id, asked)

    def take_in(self, club, content, similar_rows="auto"):
        change = partial(self.clubs.directory.change, self.person, club)
        return imports.store_import(change, read(content), similar_rows, skip_bad=True)

    def apply(self, make, *arguments):
        self.clubs.directory.change(self.person, self.id, lambda x: make(x.state, *arguments))

    def editable(self, at):
        games = [game for game in self.games if not (game.deleted or game.has_twin)]
        return games[at % len(games)] if games else None

    @initialize(rows=st.lists(st.tuples(st.sampled_from(DATES), PAIRS), min_size=2, max_size=5))
    def start_a_sheet(self, rows):
        for at, (date, names) in enumerate(rows):
            self.write_a_row(date, names, WORDS[at % 3], "")
        self.import_nights({date for date, _ in rows[1:]})
        for at in range(0, len(rows), 2):
            self.give_a_starting_rating(at, 1200 + 150 * at)

    @rule(
        date=st.sampled_from(DATES),
        names=PAIRS,
        bingo=st.just("") | BINGOS,
        word_list=st.sampled_from(LISTS),
    )
    def write_a_row(self, date, names, bingo, word_list):
        scores = next(self.firsts), next(self.seconds)
        self.sheet.append(Row(date, names, scores, bingo, word_list))

    @rule(
        at=INDEX,
        what=st.sampled_from(["date", "opponent", "score", "bingo"]),
        to=INDEX,
        then=st.sampled_from(["import", "undo", "wait"]),
    )
    def correct_a_row(self, at, what, to, then):
        """It may be imported at once, and the latest import may then be undone."""
        row = self.sheet[at := at % len(self.sheet)]
        # A new name might be taken for a new spelling of the old one, which is tested elsewhere.
        others = [x for x in self.ratings if self.who(x) not in map(self.who, row.names)]
        if what == "bingo":
            row = replace(row, bingo=WORDS[to % 3])
        elif what == "date":
            row = replace(row, date=[x for x in DATES if x != row.date][to % 2])
        elif what == "opponent" and others:
            row = replace(row, names=(row.names[0], others[to % len(others)]))
        else:
            row = replace(row, scores=(row.scores[0], next(self.seconds)))
        self.sheet[at] = row
        if then != "wait":
            self.import_nights({row.date})
        if then == "undo" and self.imports:
            self.undo_an_import(-1)

    def game_of(self, row):
        return next((x for x in self.games if x.row.scores[0] == row.scores[0]), None)

    def changes(self, row, form):
        people = [[self.who(name) for name in x.names] for x in (row, form)]
        return (row.date != form.date) + (row.scores != form.scores) + (people[0] != people[1])

    def as_it_can_be_told(self, row):
        """Put back a row that has changed so much that nothing could tell which game it is."""
        if not (game := self.game_of(row)):
            return row
        is_named = all(name in self.ratings for name in row.names)
        is_two = len(set(map(self.who, row.names))) == 2
        forms = filter(None, (game.row, game.before_correction))
        least = min(self.changes(row, form) for form in forms)
        return row if is_named and is_two and least <= (0 if game.deleted else 1) else game.row

    @rule(dates=st.sets(st.sampled_from(DATES), min_size=1))
    def import_nights(self, dates):
        """The organiser says that similar rows are corrections only if the preview is in doubt."""
        self.sheet = list(map(self.as_it_can_be_told, self.sheet))
        if not any(row.date in dates for row in self.sheet):
            return
        # A game whose row is left out would be taken for a rematch's, so a move sends every row.
        has_moved = any(x.date != game.row.date for x in self.sheet if (game := self.game_of(x)))
        rows = [row for row in self.sheet if has_moved or row.date in dates]
        text = "Date,Player 1,Score 1,Player 2,Score 2,Bingos 1,Bingos 2,Word list\n" + "".join(
            f'{x.date},"{x.names[0]}",{x.scores[0]},"{x.names[1]}",{x.scores[1]},'
            f"{x.bingo},,{x.word_list}\n"
            for x in rows
        )
        is_in_doubt = importer.plan_import(self.state, read(text)).similar
        done = self.take_in(self.id, text, "correct" if is_in_doubt else "auto")
        self.meet([row.names for row in rows])
        batches = {done.batch} if done.adds else set()
        self.imports |= batches
        for row in rows:
            if len(set(map(self.who, row.names))) == 2:
                self.model_an_import(row, batches)

    def model_an_import(self, row, batches):
        if not (game := self.game_of(row)):
            assert batches
            self.games.append(game := Game())
        if game.deleted or game.before_correction:
            row = game.row
        elif game.by_hand:
            is_same_pair = list(map(self.who, row.names)) == list(map(self.who, game.row.names))
            row = replace(game.row, date=row.date, scores=row.scores) if is_same_pair else game.row
        elif game.said:  # a name that means the same person is no correction
            pairs = zip(game.row.names, row.names, strict=True)
            row = replace(
                row, names=tuple(x if self.who(x) == self.who(y) else y for x, y in pairs)
            )
        game.said |= dict.fromkeys(batches, row)
        game.imports |= batches
        assert game.row == row

    @precondition(lambda self: self.imports)
    @rule(at=INDEX)
    def undo_an_import(self, at):
        assert {x.batch for x in imports.list_imports(self.state)} == self.imports
        self.imports.remove(batch := sorted(self.imports)[at % len(self.imports)])
        self.apply(undo.plan_undo, batch)
        for game in [game for game in self.games if batch in game.imports]:
            game.imports.remove(batch)
            if not (game.imports or game.by_hand or game.deleted):
                self.games.remove(game)
            elif not game.imports:
                game.by_hand, game.said = game.row, {}
            else:
                game.said.pop(batch, None)
        left = {one.name for one in self.state.members.values() if not one.void}
        for name in self.ratings.keys() - left:  # whoever had a game is missed by `check`
            assert not self.ratings.pop(name)
            self.merges.pop(name, None)

    @rule(at=INDEX, what=st.sampled_from(["note", "score", "date", "opponent"]), to=INDEX)
    def correct_a_game(self, at, what, to):
        if not (game := self.editable(at)):
            return
        row, note = game.row, f"note {to}" if what == "note" else game.note
        others = [x for x in self.ratings if self.who(x) not in map(self.who, row.names)]
        if what == "score":
            row = replace(row, scores=(row.scores[0], next(self.seconds)))
        elif what == "date":
            row = replace(row, date=f"2020-06-{to % 28 + 1:02}")
        elif what == "opponent" and others and not game.before_correction:
            row = replace(row, names=(row.names[0], others[to % len(others)]))
        bingos = self.mark_of(row) if row.bingo else "", ""  # as the form shows them
        card = ClubResultCreate(names=row.names, scores=row.scores, bingos=bingos, note=note)
        self.change(game, card=card, date=row.date)
        game.before_correction = game.before_correction or (game.row if row != game.row else None)
        game.by_hand, game.said, game.note = row, {}, note

    @rule(at=INDEX)
    def delete_a_game(self, at):
        if game := self.editable(at):
            self.change(game, deleted=True)
            game.deleted = True

    @rule(date=st.sampled_from(DATES), names=PAIRS, twin=st.none() | st.sampled_from(NAMES))
    def enter_at_the_desk(self, date, names, twin):
        """With a twin, the same game is entered under a second name too."""
        scores = next(self.firsts), next(self.seconds)
        for pair in [names, (twin, names[1])] if twin else [names]:
            self.meet([pair] if len(set(pair)) == 2 else [])
            row = Row(date, pair, scores, "", self.rules.word_list)
            people = tuple(map(self.who, pair))
            if len(set(people)) == 2 and replace(row, names=people) not in self.surviving():
                asked = ClubResultBatch(games=[ClubResultCreate(names=pair, scores=scores)])
                enter = partial(nights.enter, date=date, body=asked)
                self.clubs.nights.change(self.person, self.id, date, enter)
                self.games.append(Game(row, has_twin=bool(twin)))
            else:
                self.forget(pair)

    def forget(self, names):
        stored = {one.name for one in self.state.members.values() if not one.void}
        for name in set(names) - stored:
            self.ratings.pop(name, None)
            self.merges.pop(name, None)

    @rule(at=INDEX, rating=st.integers(1000, 2000))
    def give_a_starting_rating(self, at, rating):
        into = {other for other, _ in self.merges.values()}
        if names := [x for x in self.ratings if x not in self.merges and x not in into]:
            name, asked = names[at % len(names)], ClubMemberUpdate(rating=rating)
            self.apply(roster.update_member, self.member(name), asked)
            self.ratings[name] = rating

    @precondition(lambda self: self.ratings)
    @rule(at=INDEX, to=INDEX, keep=st.sampled_from(["member", "into"]))
    def merge(self, at, to, keep):
        known = list(self.ratings)
        strangers = [x for x in known if x != known[at % len(known)]] or known
        names = known[at % len(known)], strangers[to % len(strangers)]
        one, other = map(self.who, names)
        asked = MemberMergeRequest(into=self.member(names[1]), keep={"rating": keep})
        merge = partial(self.apply, roster.set_merge, self.member(names[0]), asked)
        if one == other or any(set(map(self.who, x.row.names)) == {one, other} for x in self.games):
            with pytest.raises(InputError):
                merge()
        else:
            merge()
            differ = 0 != self.start_of(one) != self.start_of(other) != 0
            self.merges[one] = other, differ and keep == "member"

    @precondition(lambda self: self.merges)
    @rule(at=INDEX)
    def unmerge(self, at):
        del self.merges[name := list(self.merges)[at % len(self.merges)]]
        self.apply(roster.set_merge, self.member(name), MemberMergeRequest(into=None))

    @rule(own=st.sampled_from(LISTS[2:]), mark=st.sampled_from(LISTS))
    def choose_lists(self, own, mark):
        self.rules = self.rules.model_copy(update={"word_list": own, "mark": mark})
        self.clubs.directory.configure(self.person, self.id, self.rules)

    @rule(name=st.sampled_from(["ours", "theirs"]), edition=st.integers(0, 2))
    def install(self, name, edition):
        registry.install(replace(self.files[edition], name=name))
        self.words[name] = EDITIONS[edition]

    @rule()
    def restart(self):
        self.check(ClubRepository(self.database).get(self.id))

    @precondition(lambda self: self.games)
    @rule()
    def export_and_import_again(self):
        content = exporter.export_csv_zip(self.state)
        copy = self.clubs.repository.create(
            parse_settings(ClubSettingsSchema(name="Copy")), self.person.id
        )
        self.take_in(copy, content)
        self.check(self.clubs.repository.get(copy))
        assert not self.take_in(copy, content).adds


@pytest.mark.slow
def test_any_history_gives_the_figures_of_its_surviving_games(home, tmp_path, monkeypatch):
    cards = []
    for words in EDITIONS:
        (tmp_path / "words.txt").write_text("\n".join(words))
        registry.install_file(tmp_path / "words.txt", "ours", None, replace=True, skip_bad=False)
        cards.append(registry.find_metadata("ours"))
    with closing(Site(home)) as site:
        monkeypatch.setattr(site.limits, "spend", lambda *_: None)
        with site.database.writing() as db:
            person = add_person(db, "member", "Organiser")
        quick = settings(max_examples=settings().max_examples // 2, stateful_step_count=30)
        run_state_machine_as_test(lambda: ClubHistory(site, person, cards), settings=quick)
