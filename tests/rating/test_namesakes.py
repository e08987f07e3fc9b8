"""Two players with one name and no membership numbers, in files of any order."""

import pytest
from helpers import ask, written

from tilewright.tournament.files.importer import read_files

HEADINGS = "Event,Date,Division,Round,Player 1,Score 1,Player 2,Score 2,Rating 1,Rating 2"


def sheet(*rows):
    return "\n".join([HEADINGS, *rows])


def spring(high=1900, low=700):
    return [
        f"Spring,2026-01-01,A,1,Jo Smith,412,Bo Marsh,388,{high},1850",
        f"Spring,2026-01-01,B,1,Jo Smith,300,Cy Fenn,401,{low},800",
    ]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("ratings", "plain"), [((1900, 700), "A"), ((700, 1900), "B"), (("", ""), "A")]
)
def test_an_import_numbers_namesakes_by_rating_and_then_division(order, ratings, plain):
    event = read_files({"spring.csv": sheet(*spring(*ratings)[::order]).encode()}).event
    divisions = {x.name: event.divisions[x.division].name for x in event.players.values()}
    assert divisions["Jo Smith"] == plain != divisions["Jo Smith (2)"]


def test_each_namesake_keeps_one_career_whatever_the_order_and_when_playing_alone(tmp_path):
    games = sheet(
        *spring(),
        "Summer,2026-06-01,B,1,Jo Smith,310,Cy Fenn,402,692,812",
        "Summer,2026-06-01,A,1,Jo Smith,420,Bo Marsh,380,1910,1843",
        "Autumn,2026-09-01,B,1,Jo Smith,320,Cy Fenn,403,685,820",
        "Winter,2026-12-01,A,1,Jo Smith,430,Bo Marsh,370,,",
    )
    answer = ask("ratings", "list", written(tmp_path, "games.csv", games))
    careers = {x["name"]: [one["event"] for one in x["changes"]] for x in answer["players"]}
    assert careers["Jo Smith"] == careers["Bo Marsh"]
    assert careers["Jo Smith (2)"] == careers["Cy Fenn"]
    autumn, winter = (x for x in answer["warnings"] if "could be" in x)
    assert "Autumn" in autumn and "rated as Jo Smith (2), by rating" in autumn
    assert "Winter" in winter and "no rating says which" in winter
