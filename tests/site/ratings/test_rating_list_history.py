"""Whatever is done to a rating list, it shows what plain arithmetic on its games does."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist

import pytest
from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from rating_lists import RatingList

DATABASES = ["sqlite"]
# The spellings in each row are one name.
NAMES = [
    ["Zoë Müller", "Zoe Muller", "Müller, Zoë"],
    ["Pat O'Neil", "Pat ONeil", "PAT O’NEIL"],
    ["Cy Okoro-Vane", "Cy Okoro Vane", "Okoro-Vane, Cy"],
    ["Wei Lin", "Lin Wei", "Lin, Wei"],
    ["Ada Quill", "Quill, Ada", "ada quill"],
    ["Bo Marsh", "Marsh Bo", "BO MARSH"],
]
SCORES, RATINGS = [350, 400, 450], [1200, 1510, 1795, 1990]


def chance_and_factor(system, rating, opponent, games):
    if system == "australia":
        return min(max(0.5 + (rating - opponent) / 1200, 0.05), 0.95), 20
    factors = (30, 24, 15) if games < 50 else (20, 16, 10)
    chance = NormalDist(0, 200 * math.sqrt(2)).cdf(rating - opponent)
    return chance, factors[(rating >= 1800) + (rating >= 2000)]


@dataclass(eq=False)
class Entry:
    """One player of one event, or with no event, one name of someone in the starting ratings."""

    name: int  # a row of NAMES
    person: int
    event: "Event | None" = None
    player: int = 0
    brought: tuple[int, int] = (0, 0)  # a rating and career games


@dataclass(eq=False)
class Event:
    day: int
    games: list  # each a round, two players' numbers and their scores
    id: str = ""
    entries: list = field(default_factory=list)


@dataclass
class Merge:
    kept: int
    merged: int
    entries: dict  # of each of the two
    starts: dict


class Keeping(RuleBasedStateMachine):
    def __init__(self, host, keeper):
        super().__init__()
        host.forget_limits()
        self.host, self.system, self.made = host, "classic", 0
        self.begin(RatingList(keeper))

    def begin(self, ours):
        self.ours, self.events, self.entries, self.starts, self.merges = ours, [], [], {}, []

    def expected(self, before=None):
        """Work out each person's rating and games, up to an event or to the end."""
        now = dict(self.starts)
        for event in sorted(self.listed(), key=lambda event: event.day):
            if event is before:
                break
            people = {entry.player: entry.person for entry in event.entries}
            for entry in event.entries:
                now.setdefault(entry.person, entry.brought)
            was, gains = dict(now), {}
            for _, first, second, score, against in event.games:
                won = 0.5 if score == against else float(score > against)
                for one, other, result in ((first, second, won), (second, first, 1 - won)):
                    (rating, games), opponent = was[people[one]], was[people[other]][0]
                    chance, factor = chance_and_factor(self.system, rating, opponent, games)
                    gains.setdefault(people[one], (factor, []))[1].append((result, chance))
            for person, (factor, own) in gains.items():
                surplus = sum(x for x, _ in own) - sum(x for _, x in own)
                rating, games = was[person]
                now[person] = math.floor(rating + factor * surplus + 0.5), games + len(own)
        return now

    def listed(self):
        return [event for event in self.events if event.id in self.ours.events]

    def of(self, person):
        return [entry for entry in self.entries if entry.person == person]

    def people(self):
        return sorted({entry.person for entry in self.entries})

    def assign(self, entry, person):
        return self.ours.change("assign", event=entry.event.id, player=entry.player, person=person)

    def answer_doubts(self):
        for question in self.ours.questions()["players"]:
            seat = question["player"]["event"], question["player"]["player"]
            [entry] = [x for x in self.entries if x.event and (x.event.id, x.player) == seat]
            self.assign(entry, entry.person)

    @initialize(chance=st.randoms(use_true_random=True))
    def start_with_events(self, chance):
        self.chance = chance
        self.import_event()
        self.import_event()

    @rule()
    def do_anything(self):
        """One rule chooses evenly, since a few short runs would otherwise leave steps untried."""
        steps = [self.import_event, self.import_event, self.change_system, self.merge, self.merge]
        if self.events:
            steps += [self.correct_a_score, self.respell_at_the_desk, self.remove_or_restore]
        if self.listed():
            steps += [self.split, self.fill_in_again, self.export_and_start_again_from_that]
        steps += [self.undo_a_merge] * 2 if self.merges else []
        step = self.chance.choice(steps)
        note(step.__name__)
        step()

    def import_event(self):
        choice = self.chance.choice
        rows = self.chance.sample(range(len(NAMES)), choice([2, 4]))
        ratings = [choice(RATINGS) for _ in rows]
        pairs = [(1, 11, 12), (1, 13, 14), (2, 11, 13), (2, 12, 14)][: 4 if rows[2:] else 1]
        self.made += 1  # it goes into the scores, since a list refuses two events that are alike
        games = [(*x, choice(SCORES) + self.made, choice(SCORES) + self.made) for x in pairs]
        event = Event(self.chance.randint(1, 5), games)
        names = [choice(NAMES[row]) for row in rows]
        event.id = self.ours.add("Open", event.day, *zip(names, ratings, strict=True), games=games)
        holders = [{x.person for x in self.entries if x.name == row} for row in rows]
        for player, (row, rating, own) in enumerate(zip(rows, ratings, holders, strict=True), 11):
            entry = Entry(row, 0, event, player, (rating, 100))
            if len(own) == 1 and sum(bool(own & others) for others in holders) == 1:
                [entry.person] = own
                self.follow_merges(entry)
            else:  # a newcomer, or a player about whom the keeper may decide either way
                entry.person = self.assign(entry, None)
            event.entries.append(entry)
        self.events.append(event)
        self.entries += event.entries

    def follow_merges(self, entry):
        """Note to which side of each merge a new entry belongs, if its name settles that."""
        for merge in list(self.merges):
            sides = [
                side
                for side in merge.entries.values()
                if any((x.name, x.person) == (entry.name, entry.person) for x in side)
            ]
            if len(sides) == 2:
                self.merges.clear()
            elif sides:
                sides[0].append(entry)

    def correct_a_score(self):
        event = self.chance.choice(self.events)
        round, first, second, *old = event.games[at := self.chance.randrange(len(event.games))]
        score, against = (self.chance.choice(SCORES) + old[0] % 50 for _ in old)
        scores = {"score": score, "against": against, "replacing": old}
        self.ours.at_desk(event.id, "score", round=round, player=first, **scores)
        event.games[at] = round, first, second, score, against

    def respell_at_the_desk(self):
        entry = self.chance.choice(self.chance.choice(self.events).entries)
        name = self.chance.choice(NAMES[entry.name])
        self.ours.at_desk(entry.event.id, "change-player", player=entry.player, name=name)

    def remove_or_restore(self):
        event = self.chance.choice(self.events)
        (self.ours.take_off if event in self.listed() else self.ours.put_on)(event.id)

    def change_system(self):
        self.system = "australia" if self.system == "classic" else "classic"
        self.ours.keeper.ask("PATCH", self.ours.path, {"system": self.system})

    def merge(self):
        kept = self.chance.choice(self.people())
        own = {entry.event for entry in self.of(kept)} - {None}
        rivals = {x.person for x in self.entries if x.event in own} - {kept}
        if rivals:
            assert "were both in" in self.ours.refused("merge", person=kept, other=min(rivals))
        if not (others := [x for x in self.people() if x != kept and x not in rivals]):
            return
        merged = self.chance.choice(others)
        chosen = self.chance.sample([kept, merged], 2)
        self.ours.change("merge", person=kept, other=merged, start_of=chosen[0])
        self.merges.append(Merge(kept, merged, {x: self.of(x) for x in chosen}, dict(self.starts)))
        if starts := [self.starts.pop(x) for x in chosen if x in self.starts]:
            self.starts[kept] = starts[0]
        for entry in self.of(merged):
            entry.person = kept

    def undo_a_merge(self):
        merge = self.merges.pop()
        self.ours.change("undo-merge", person=merge.merged)
        self.starts = merge.starts
        for entry in merge.entries[merge.merged]:
            entry.person = merge.merged

    def split(self):
        entry = self.chance.choice(self.chance.choice(self.listed()).entries)
        asked = {"person": entry.person}
        asked["players"] = [{"event": entry.event.id, "player": entry.player}]
        if len(self.of(entry.person)) == 1:
            assert "with nothing" in self.ours.refused("split", **asked)
        else:
            entry.person = self.ours.change("split", **asked)
            self.merges.clear()

    def fill_in_again(self):
        event = self.chance.choice(self.listed())
        self.answer_doubts()
        self.ours.fill_in(event.id)
        before = self.expected(before=event)
        for entry in event.entries:
            entry.brought = before.get(entry.person, entry.brought)
        got = [(rating, games or 100) for rating, games in self.ours.entered(event.id).values()]
        assert sorted(got) == sorted(entry.brought for entry in event.entries)

    def export_and_start_again_from_that(self):
        self.answer_doubts()
        figures, old = self.expected(), self.ours
        order = {one["page"]: one["id"] for one in old.people()}
        ranked = [order[row[1]["link"]] for row in old.rows()]
        names = {person: {entry.name for entry in self.of(person)} for person in ranked}
        self.begin(RatingList(old.keeper, self.system))
        self.ours.start(old.exported())
        for id, person in enumerate(ranked, 1):
            self.starts[id] = figures[person]
            self.entries += (Entry(name, id) for name in sorted(names[person]))

    @invariant()
    def figures_are_those_of_plain_arithmetic(self):
        self.host.forget_limits()
        people = self.ours.people()
        assert {x["id"]: (x["rating"], x["games"]) for x in people} == self.expected()
        assert self.ours.figures() == sorted((x["name"], x["rating"], x["games"]) for x in people)


@pytest.mark.slow
def test_a_list_always_has_the_figures_of_its_surviving_games(host):
    keeper = host.member()
    count = settings().max_examples // 6
    # Shrinking a failure would take many minutes, and a run is short enough to read as it is.
    runs = settings(max_examples=count, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Keeping(host, keeper), settings=runs)
