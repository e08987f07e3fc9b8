"""A rating list knows people by id: however they are spelled, and whatever happens later."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import serving
from helpers import DATA, ask
from rating_lists import RatingList
from serving import PASSWORD, hosted

from tilewright.rating import matching
from tilewright.site.core.page_cache import VersionedCache
from tilewright.site.ratings.store import RatingListStore

SPELLINGS = [
    ("Zoë Müller", "Zoe Muller"),
    ("Pat O'Neil", "Pat ONeil"),
    ("Cy Okoro-Vane", "Cy Okoro Vane"),
    ("Wei Lin", "Lin Wei"),
]


@pytest.fixture(scope="module")
def keeper(host):
    return host.member()


@pytest.fixture
def ours(host, keeper):
    host.forget_limits()
    return RatingList(keeper)


def test_other_spellings_make_one_career_and_the_next_event_gets_its_rating(ours):
    first, second = zip(*SPELLINGS, strict=True)
    ours.add("Spring", 1, *first)
    summer = ours.event("Summer", 2, *((name, 0) for name in second))
    assert ours.fill_in(summer)["notes"] == []
    ours.put_on(summer)
    assert ours.games() == [(name, 102) for name in sorted(first)]
    autumn = ours.event("Autumn", 3, "MUELLER, ZOE", "Pat O’Neil", games=[])
    ours.fill_in(autumn)
    assert ours.entered(autumn) == {"MUELLER, ZOE": (1519, 102), "Pat O’Neil": (1481, 102)}
    assert ours.questions()["total"] == 0


def test_a_match_is_stored_and_outlasts_other_rules_and_a_better_match(ours, host, monkeypatch):
    ours.add("Spring", 1, "Zoë Müller", "Bo Marsh")
    summer = ours.add("Summer", 2, "Zoe Muller", "Bo Marsh")
    before = ours.figures()
    ours.take_off(summer)
    monkeypatch.setattr(matching.NameIndex, "match", matching.NameIndex.exact)
    ours.put_on(summer)
    host.site[RatingListStore]._people = VersionedCache()  # so that the people are read again
    ours.at_desk(summer, "settings", name="Summer Open")
    assert ours.figures() == before
    monkeypatch.undo()
    ours.add("Autumn", 3, "Zoë Müller", "Zoe Muller")
    assert ours.games() == [("Bo Marsh", 102), ("Zoe Muller", 101), ("Zoë Müller", 103)]
    assert ours.doubts() == [("Zoe Muller", "namesake")] and ours.duplicates() == []
    ours.change("assign", event=summer, player=11, person=ours.id_of("Zoe Muller"))
    assert ours.games() == [("Bo Marsh", 102), ("Zoe Muller", 102), ("Zoë Müller", 102)]


def test_numbers_join_and_part_people_and_a_name_that_fits_two_is_asked_about(ours):
    ours.add("Spring", 1, ("Jo Smith", 1900, "AA007"), ("Robert Marsh", 1500, "12"))
    ours.add("Summer", 2, ("Jo Smith", 700, "AA8"), ("Bob Marsh", 1500, "0012"))
    assert ours.games() == [("Jo Smith", 101), ("Jo Smith", 101), ("Robert Marsh", 102)]
    assert [row[1]["note"] for row in ours.rows()] == ["AA007", "", "AA8"]
    assert ours.questions()["total"] == 0
    autumn = ours.add("Autumn", 3, ("Jo Smith", 800, "new"), ("Cy Fenn", 1500, "12"))
    ours.add("Winter", 4, ("Smith, Jo", 800), ("Di Ray", 1500, "new"))
    assert len(ours.people("smith")) == 3
    assert ours.doubts() == [
        ("Jo Smith", "ambiguous"),
        ("Cy Fenn", "name"),
        ("Smith, Jo", "ambiguous"),
    ]
    [jo, *_] = ours.questions()["players"]
    assert [one["membership"] for one in jo["candidates"]] == ["AA007", "AA8"]
    ours.change("assign", event=autumn, player=11, person=ours.id_of("AA8"))
    ours.change("assign", event=autumn, player=12, person=None)
    ours.at_desk(ours.events[-1], "change-player", player=11, membership="aa-8")
    assert sorted(one["games"] for one in ours.people("smith")) == [101, 103]
    assert ("Cy Fenn", 101) in ours.games() and ours.doubts() == []


def test_a_namesake_who_plays_alone_is_asked_about(ours):
    ours.add("Spring", 1, ("Jo Smith", 1900), ("Jo Smith (2)", 700))
    ours.add("Summer", 2, ("Jo Smith", 1900), ("Jo Smith (2)", 700))
    assert ours.doubts() == []
    autumn = ours.event("Autumn", 3, ("Jo Smith", 0), "Bo Marsh")
    [question] = ours.keeper.ask("GET", f"{ours.path}/questions/{autumn}")
    assert [one["name"] for one in question["candidates"]] == ["Jo Smith", "Jo Smith (2)"]
    ours.put_on(autumn)
    assert ours.doubts() == [("Jo Smith", "namesake")]
    ours.change("assign", event=autumn, player=11, person=question["candidates"][1]["id"])
    assert ours.games() == [("Bo Marsh", 101), ("Jo Smith", 102), ("Jo Smith (2)", 103)]


def test_two_players_of_one_event_are_never_one_person(ours):
    ours.add("Spring", 1, ("Ada Quill", 1500, "7"), "Bo Marsh")
    summer = ours.add("Summer", 2, ("Ann Quill", 1500, "7"), ("Ada Quill", 1500, "7"))
    assert ours.games() == [("Ada Quill", 102), ("Ann Quill", 101), ("Bo Marsh", 101)]
    ada, ann = ours.id_of("Ada Quill"), ours.id_of("Ann Quill")
    assert "were both in Summer" in ours.refused("merge", person=ada, other=ann)
    assert "was in Summer already" in ours.refused("assign", event=summer, player=11, person=ada)


def test_a_rename_at_the_desk_keeps_the_career_and_is_asked_about_unless_it_is_small(ours):
    ours.add("Spring", 1, "Ada Quill", "Bo Marsh", "Cy Fenn", "Di Ray")
    summer = ours.add("Summer", 2, "Ada Quill", "Bo Marsh", "Ed Nwe", "Flo Stone")
    before = [figures[1:] for figures in ours.figures()]
    for player, name in enumerate(["Ada Quill-Smith", "Cy Fenn", "Ed New", "Flo Brook"], 11):
        ours.at_desk(summer, "change-player", player=player, name=name)
    assert [figures[1:] for figures in ours.figures()] == before
    assert ours.doubts() == [("Cy Fenn", "renamed"), ("Flo Brook", "renamed")]
    ours.change("assign", event=summer, player=12, person=ours.id_of("Cy Fenn"))
    ours.change("assign", event=summer, player=14, person=ours.id_of("Flo Brook"))
    ours.add("Autumn", 3, "Ada Quill-Smith", "Flo Stone")
    assert dict(ours.games()) == {
        "Ada Quill": 103,
        "Bo Marsh": 101,
        "Cy Fenn": 102,
        "Di Ray": 101,
        "Ed New": 101,
        "Flo Brook": 102,
    }


def test_names_that_were_swapped_at_the_desk_are_put_right_by_one_answer(ours):
    ours.add("Spring", 1, "Ada Quill", "Bo Marsh")
    summer = ours.add("Summer", 2, "Ada Quill", "Bo Marsh")
    for player, name in ((11, "Someone"), (12, "Ada Quill"), (11, "Bo Marsh")):
        ours.at_desk(summer, "change-player", player=player, name=name)
    ours.change("assign", event=summer, player=12, person=ours.id_of("Ada Quill"))
    assert ours.figures() == [("Ada Quill", 1499, 102), ("Bo Marsh", 1501, 102)]
    assert ours.doubts() == []


def test_a_rename_that_nobody_saw_before_it_does_not_split_a_career(ours):
    ours.add("Spring", 1, "Ada Quill", "Bo Marsh")
    summer = ours.add("Summer", 2, "Bo Marsh")
    ours.at_desk(summer, "enter", roster="Ada Quill 1510", division=1)
    ours.at_desk(summer, "change-division", division=1, schedule=[{"method": "koth"}])
    ours.at_desk(summer, "pair", division=1, round=1)
    ours.at_desk(summer, "score", round=1, player=11, score=350, against=420)
    ours.at_desk(summer, "change-player", player=12, name="Ada Whitlock")
    assert ours.games() == [("Ada Quill", 102), ("Bo Marsh", 102)]
    assert ours.doubts() == [("Ada Whitlock", "renamed")]


def test_a_slip_that_is_corrected_before_play_leaves_no_trace(ours):
    ours.add("Spring", 1, "Ada Quill", "Bo Marsh")
    summer = ours.add("Summer", 2, "Ada Qill", "Cy Fen", games=[])
    ours.at_desk(summer, "change-player", player=11, name="Ada Quill")
    ours.at_desk(summer, "remove-player", player=12)
    assert [(x["name"], x["other_names"]) for x in ours.people()] == [
        ("Ada Quill", []),
        ("Bo Marsh", []),
    ]


def test_the_keepers_word_that_someone_is_new_outlasts_changes_at_the_desk(ours):
    ours.add("Spring", 1, "Ada Quill", "Bo Marsh")
    summer = ours.add("Summer", 2, "Ada Quill", "Cy Fenn", games=[])
    ours.change("assign", event=summer, player=11, person=None)
    ours.at_desk(summer, "change-player", player=11, membership="5", name="Quill, Ada")
    ours.fill_in(summer)
    assert len(ours.people("ada")) == 2 and ours.entered(summer)["Quill, Ada"] == (1500, None)


def test_a_merge_keeps_every_fact_asks_where_they_differ_and_can_be_undone(ours):
    ours.start("Name,Rating,Games,Membership\nKate Lowe,1950,300,K1\nKathy Lowe,1600,40,K2\n")
    ours.add("Spring", 1, "Kate Lowe", "Bo Marsh")
    ours.add("Summer", 2, "Kathy Lowe", "Bo Marsh")
    before, old_pages = ours.figures(), [row[1]["link"] for row in ours.rows()]
    both = {"person": ours.id_of("Kathy Lowe"), "other": (kate := ours.id_of("Kate Lowe"))}
    assert "different membership numbers and starting ratings" in ours.refused("merge", **both)
    ours.change("merge", **both, membership_of=kate, start_of=kate)
    [one] = ours.people("kate")
    assert (one["name"], one["other_names"]) == ("Kathy Lowe", ["Kate Lowe"])
    assert (one["membership"], one["start"]["rating"], one["games"]) == ("K1", 1950, 302)
    titles = [ours.keeper.ask("GET", f"{ours.path}/pages/{x}")["title"] for x in old_pages]
    assert titles == ["Kathy Lowe", "Kathy Lowe", "Bo Marsh"]
    autumn = ours.add("Autumn", 3, "Lowe Kate", "Bo Marsh")
    winter = ours.add("Winter", 4, ("K. Lowe", 1500, "K2"), "Bo Marsh")
    ours.start("Name,Rating,Games,Membership\nKate Lowe,1950,300,K1\nKathy Lowe,1600,40,K2\n")
    assert ours.games() == [("Bo Marsh", 104), ("Kathy Lowe", 304)]
    ours.change("undo-merge", person=kate)
    assert ours.games() == [("Bo Marsh", 104), ("Kate Lowe", 302), ("Kathy Lowe", 42)]
    ours.take_off(autumn), ours.take_off(winter)
    assert ours.figures() == before


def test_a_starting_rating_that_only_one_of_them_has_is_kept(ours):
    ours.start("Name,Rating,Games\nJonathan Reed,1950,300\n")
    ours.add("Spring", 1, ("Jon Reed", 0, "R4"), "Bo Marsh")
    assert ours.duplicates() == [["Jon Reed", "Jonathan Reed"]]
    ours.change("merge", person=ours.id_of("Jon Reed"), other=ours.id_of("Jonathan Reed"))
    [jon] = ours.people("R4")
    assert (jon["name"], jon["rating"], jon["games"]) == ("Jon Reed", 1951, 301)


def test_two_people_stay_two_and_a_split_gives_back_their_games(ours):
    ours.add("Spring", 1, "Jon Smith", "Bo Marsh")
    ours.add("Summer", 2, "John Smith", "Bo Marsh")
    autumn = ours.add("Autumn", 3, "John Smith", ("Bo Marsh", 900))
    assert ours.duplicates() == [["John Smith", "Jon Smith"]]
    pair = {"person": ours.id_of("Jon Smith"), "other": ours.id_of("John Smith")}
    again = ours.keeper.ask(
        "POST", f"{ours.path}/people", {"action": "keep-apart", "apart": False, **pair}
    )
    assert again["message"] == "Jon Smith and John Smith may be one person"
    ours.change("keep-apart", **pair)
    bo, before = ours.id_of("Bo Marsh"), ours.figures()
    assert "choose some of the events" in ours.refused("split", person=bo, players=[])
    other = ours.change("split", person=bo, players=[{"event": autumn, "player": 12}])
    assert ours.figures()[:2] == [("Bo Marsh", 900, 101), ("Bo Marsh", 1480, 102)]
    assert ours.duplicates() == [] and len({row[1]["link"] for row in ours.rows()}) == 4
    ours.change("merge", person=bo, other=other)
    assert ours.figures() == before


def test_the_keeper_renames_someone_and_gives_them_other_names_and_a_number(ours):
    ours.add("Spring", 1, "Bob Marsh", ("Ada Quill", 1500, "7"))
    bob, [page, _] = ours.id_of("Bob Marsh"), [row[1]["link"] for row in ours.rows()]
    assert "Ada Quill has that number" in ours.refused("edit", person=bob, membership="007")
    assert "comes from an event" in ours.refused("edit", person=ours.id_of("7"), membership="")
    ours.change("edit", person=bob, name="Robert Marsh", membership="8", aliases=["Swampy"])
    for day, entered in enumerate(["Swampy", "Bob Marsh", ("R. Marsh", 0, "8")], 2):
        ours.add(f"Event {day}", day, entered, "Ada Quill")
    assert ours.games() == [("Ada Quill", 104), ("Robert Marsh", 104)]
    assert ours.rows()[0][1]["link"] == page


def test_filling_in_gives_the_ratings_from_before_the_event(ours):
    ours.add("Spring", 1, "Ada Quill", "Bo Marsh")
    summer = ours.add("Summer", 10, ("Ada Quill", 1), ("Bo Marsh", 1), ("Cy Fenn", 1300), "Di Ray")
    ours.add("Autumn", 20, "Ada Quill", "Bo Marsh")
    before = ours.figures()
    for _ in range(2):
        notes = ours.fill_in(summer)["notes"]
        assert ours.entered(summer) == {
            "Ada Quill": (1510, 101),
            "Bo Marsh": (1490, 101),
            "Cy Fenn": (1300, None),
            "Di Ray": (1500, None),
        }
        assert ours.figures() == before
    assert "from before it" in notes[0] and "1 later event" in notes[1]
    assert notes[2] == "Cy Fenn was not on the list before this event."
    for day, wanted in ((5, (1510, 101)), (10, (1519, 102)), (None, (1528, 103))):
        other = ours.event("Other", day, "Ada Quill")
        ours.fill_in(other)
        assert ours.entered(other) == {"Ada Quill": wanted}


def test_a_corrected_copy_of_a_listed_event_is_filled_in_from_before_that_event(ours):
    ours.add("Spring", 1, "Ada Quill", "Bo Marsh")
    games = [(1, 11, 12, 400, 300), (2, 11, 12, 410, 300)]
    ours.add("Summer", 2, "Ada Quill", "Bo Marsh", games=games)
    copy = ours.event("Summer", 2, "Ada Quill", "Bo Marsh", games=[*games, (3, 11, 12, 350, 380)])
    ours.fill_in(copy)
    assert ours.entered(copy) == {"Ada Quill": (1510, 101), "Bo Marsh": (1490, 101)}


def test_filling_in_asks_who_is_meant_and_the_list_remembers(ours, host):
    ours.start("Name,Rating,Membership\nJo Smith,1900,1\nJo Smith,700,2\nRobert Lee,1200,\n")
    spring = ours.event("Spring", 1, "Jo Smith", "Rob Lee")
    questions = ours.keeper.ask("GET", f"{ours.path}/questions/{spring}")
    assert [[one["rating"] for one in x["candidates"]] for x in questions] == [[1900, 700], [1200]]
    assert "could be Jo Smith (1900) or Jo Smith (700)" in ours.fill_in(spring)["notes"][0]
    twice = {"answers": [{"player": x, "person": ours.id_of("2")} for x in (11, 12)]}
    path = f"/events/{spring}/ratings-from/{ours.id}"
    assert "cannot both be" in ours.keeper.refused("POST", path, twice)[1]
    ours.fill_in(spring, {11: ours.id_of("2"), 12: ours.id_of("Robert Lee")})
    ours.put_on(ours.event("Earlier", None, "Rob Lee", "Bo Marsh"))
    ours.put_on(spring)
    assert [(x["name"], x["games"]) for x in ours.people("lee")] == [
        ("Rob Lee", 101),
        ("Robert Lee", 101),
    ]
    assert [x["games"] for x in ours.people("smith")] == [100, 101]
    assert host.member().refused("GET", f"{ours.path}/questions/{spring}")[0] == 403


def test_someone_who_takes_a_filled_in_players_place_is_not_given_their_career(ours):
    ours.add("Spring", 1, "Ada Quill", "Bo Marsh", "Cy Fenn", "Di Ray")
    summer = ours.event("Summer", 2, "Ada Quill", "Bo Marsh")
    ours.fill_in(summer)
    ours.at_desk(summer, "change-player", player=11, name="Di Ray")
    ours.put_on(summer)
    assert dict(ours.games())["Di Ray"] == 102 and ours.doubts() == [("Di Ray", "renamed")]


def test_a_list_that_is_exported_and_read_again_has_the_same_people(ours):
    ours.add("Spring", 1, ("Jo Smith", 1900, "1"), "Zoë Müller", "Bo Marsh", "Kate Lowe")
    summer = ours.add("Summer", 2, ("Jo Smith", 700, "2"), "Katie Lowe", "Bo Marsh", "Zoe Muller")
    ours.change("merge", person=ours.id_of("Kate Lowe"), other=ours.id_of("Katie Lowe"))
    ours.change("split", person=ours.id_of("Bo Marsh"), players=[{"event": summer, "player": 13}])
    again = RatingList(ours.keeper)
    assert again.start(ours.exported())["warnings"] == []
    assert again.exported() == ours.exported() and len(again.rows()) == 6
    again.add("Autumn", 3, "Katie Lowe", ("J. Smith", 0, "2"))
    assert len(again.rows()) == 6
    assert ours.keeper.ask("GET", f"{ours.path}/offset/{again.id}")["players"] >= 4


def test_only_its_keeper_sees_or_changes_who_is_who(ours, host):
    spring = ours.add("Spring", 1, "Ada Quill", "Bo Marsh")
    other = RatingList(host.member(), id=ours.id)
    for path in ("people", "people/1", "questions"):
        assert other.keeper.refused("GET", f"{ours.path}/{path}")[0] == 403
    assert "only whoever keeps" in other.refused("edit", person=1, name="Mine")
    assert other.keeper.get(f"{host.url}{ours.path}/people").status_code == 403
    assert "no such person" in ours.refused("merge", person=1, other=2**70)
    assert "no such player" in ours.refused("assign", event=spring, player=1, person=1)
    assert "not merged" in ours.refused("undo-merge", person=1)


def test_readers_and_changes_at_one_moment_make_each_person_once(ours):
    spring = ours.add("Spring", 1, "Ada Quill", "Bo Marsh", games=[])

    def enter_and_look(number):
        ours.at_desk(spring, "enter", roster=f"Player {'abcdef'[number] * 5} 1400", division=1)
        ours.change("edit", person=1, membership=str(number + 1))
        return ours.rows()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(enter_and_look, range(6)))
    assert sorted(one["id"] for one in ours.people()) == list(range(1, 9))


def test_a_released_list_keeps_its_figures_and_links_and_offers_what_it_now_sees(home):
    stored = DATA / "rating-list-0.1.0"
    expected = json.loads((stored / "expected.json").read_text("utf-8"))
    ask("restore", stored / "backup.zip")
    if url := serving.database_for(home):
        ask("move-site", url)
    with hosted(home) as host:
        keeper = host.stranger()
        keeper.ask("POST", "/sign-in", {"name": "The Keeper", "password": PASSWORD})
        for id, rows in expected.items():
            ours = RatingList(keeper, id=id)
            assert [[x[1]["text"], x[1]["link"], x[2], x[4]] for x in ours.rows()] == rows
            assert sorted(ours.duplicates()) == [
                ["Bob Marsh", "Robert Marsh"],
                ["Cy Okoro Vane", "Cy Okoro-Vane"],
                ["Zoe Muller", "Zoë Müller"],
            ]
            assert ours.doubts() == [("Jo Smith", "number"), ("Di Ray", "twice")]
        ours.change("merge", person=ours.id_of("Zoë Müller"), other=ours.id_of("Zoe Muller"))
        for name, link, *_ in rows:
            title = keeper.ask("GET", f"{ours.path}/pages/{link}")["title"]
            assert title == name.replace("Zoe Muller", "Zoë Müller")
