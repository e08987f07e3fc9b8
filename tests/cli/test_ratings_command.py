"""In the terminal, one person has one career however the files spell them."""

import json

import pytest
from helpers import written
from rating_lists import event_file

HEADINGS = "Event,Date,Round,Player 1,Score 1,Player 2,Score 2\n"


@pytest.fixture
def events(tmp_path):
    def write(*fields):
        for day, players in enumerate(fields, 1):
            (tmp_path / f"{day}.event").write_bytes(event_file(f"Day {day}", day, *players))

    return write


def careers(tilewright, files):
    """How many events each person has, and the warnings."""
    listed = json.loads(tilewright(f"ratings list {files} --system classic --json"))
    return sorted((x["name"], len(x["changes"])) for x in listed["players"]), listed["warnings"]


def entered(tilewright, file):
    players = json.loads(tilewright(f"rate {file} --system classic --json"))["players"]
    return {one["name"]: one["old"] for one in players}


def test_spellings_are_joined_and_named(tilewright, events, tmp_path):
    first = ["Zoë Müller", "Pat O'Neil", "Cy Okoro-Vane", "Wei Lin"]
    events(first, ["Zoe Muller", "Pat ONeil", "Cy Okoro Vane", "Lin Wei"])
    found, warnings = careers(tilewright, "*.event --site site")
    assert found == [(name, 2) for name in sorted(first)] and len(warnings) == 4
    assert warnings[0] == "Zoë Müller and Zoe Muller are rated as one person."
    for page in ("player-89c0bda8bc33", "player-71c80896fe89"):  # as each spelling once had
        assert "Also known as Zoe Muller" in (tmp_path / f"site/{page}.html").read_text("utf-8")


def test_spellings_that_meet_at_any_time_are_two_people_throughout(tilewright, events):
    events(["Zoë Müller", "Bo"], ["Zoe Muller", "Bo"], ["Zoe Muller", "Zoë Müller"])
    assert careers(tilewright, "*.event") == ([("Bo", 2), ("Zoe Muller", 2), ("Zoë Müller", 2)], [])


def test_numbers_decide_and_a_name_that_fits_two_people_is_given_to_neither(tilewright, events):
    events(
        ["Bob Marsh", "Jo Smith"],
        [("Robert Marsh", 1500, "7"), ("Jo Smith", 1900, "1")],
        [("Bob Marsh", 1500, "07"), ("Jo Smith", 700, "2")],
    )
    found, warnings = careers(tilewright, "*.event")
    assert found == [("Bob Marsh", 3)] + [("Jo Smith", 1)] * 3
    assert "Jo Smith of Day 1 could be more than one person" in warnings[-1]
    assert "could be Jo Smith 1, Jo Smith 2" in tilewright(
        "ratings list *.event --explain jo", code=2
    )
    assert "700 to" in tilewright("ratings list *.event --explain 2")


@pytest.mark.parametrize(
    ("second_game", "players"),
    [
        ("2,Zoe Muller,410,Cy,300", 3),
        ("1,Zoe Muller,410,Cy,300", 4),
        ("2,Zoe Muller,410,Zoë Müller,300", 3),
    ],
)
def test_a_sheet_may_spell_a_player_two_ways(tilewright, tmp_path, second_game, players):
    games = ["1,Zoë Müller,400,Bo,300", second_game]
    written(tmp_path, "a.csv", HEADINGS + "".join(f"Open,2031-03-01,{x}\n" for x in games))
    assert len(careers(tilewright, "a.csv")[0]) == players
    [division] = json.loads(tilewright("standings a.csv --json"))["divisions"]
    assert len(division["standings"]) == players


def test_two_divisions_of_a_sheets_event_have_different_players(tilewright, tmp_path):
    rows = ["Open,2031-03-01,1,Zoë Müller,400,Bo,300,A", "Open,2031-03-01,1,Zoe Muller,9,Cy,300,B"]
    written(tmp_path, "a.csv", "\n".join([f"{HEADINGS.strip()},Division", *rows]))
    assert len(careers(tilewright, "a.csv")[0]) == 4


def test_a_saved_list_carries_people_and_figures_to_the_next_event(tilewright, events, tmp_path):
    events(
        [("Robert Marsh", 1500, "7"), "Zoë Müller"],
        [("Bob Marsh", 1500, "7"), ("Jo Smith", 700, "2")],
        [("Jo Smith", 1900, "1"), "Zoe Muller"],
        [("Bob Marsh", 0), ("Mueller, Zoe", 0), ("J Smith", 0, "2"), ("Jo Smith", 0, "9")],
    )
    tilewright("ratings list 1.event 2.event 3.event -o list.csv")
    tilewright("ratings list *.event -o whole.csv")
    tilewright("ratings list 4.event --from list.csv -o continued.csv")
    whole, continued = ((tmp_path / f"{x}.csv").read_bytes() for x in ("whole", "continued"))
    assert whole == continued and whole.count(b"\n") == 6
    said = tilewright("event fill 4.event list.csv")
    assert "Jo Smith is not on the list. Is it Jo Smith (" in said
    assert [name for name, old in entered(tilewright, "4.event").items() if not old] == ["Jo Smith"]


@pytest.mark.parametrize("day", [5, None])
def test_an_event_is_not_filled_in_with_ratings_that_include_it(tilewright, tmp_path, day):
    (tmp_path / "a.event").write_bytes(event_file("Open", day, "Ada Quill", "Bo Marsh"))
    tilewright("ratings list a.event -o list.csv")
    assert "from after this event for Ada Quill and Bo" in tilewright("event fill a.event list.csv")
    assert entered(tilewright, "a.event") == {"Ada Quill": 1500, "Bo Marsh": 1500}


def test_someone_who_seems_to_be_entered_already_is_asked_about(tilewright, events):
    events(["Wei Lin", "Bo"])
    assert "seems to be Wei Lin" in tilewright("event add 1.event", "Lin Wei", code=2)
    assert "Entered Lin Wei" in tilewright("event add 1.event --yes", "Lin Wei")
