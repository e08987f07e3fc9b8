"""Every sheet of every printed page of an event has the event's name at its head."""

from io import BytesIO

import pytest
from directing import Run
from events import Event
from helpers import run
from portraits import as_file, logo
from pypdf import PdfReader

from tilewright.tournament import action_log

NAME = 'Zoë\'s "Open" </style> \\31 <b>'
LONG_PAGES = ["standings", "pairings", "boards", "wall-chart", "ratings", "statistics", "slips"]


@pytest.fixture(scope="module")
def event_file():
    played = Run(100, 3, "koth", name=NAME).finish(2)
    played.pair()
    return action_log.encode_log(map(action_log.encode_action, played.actions))


def printed(tab):
    """Print the page, check that each sheet names the event, and return the sheets."""
    sheets = PdfReader(BytesIO(tab.page.pdf(prefer_css_page_size=True))).pages
    for number, sheet in enumerate(sheets, 1):
        text = "".join(sheet.extract_text().split())
        assert NAME.replace(" ", "") in text, f"sheet {number} of {tab.page.url}"
    return sheets


def test_each_sheet_from_the_site_has_the_events_name_and_logo(host, new_tab, event_file):
    director = host.member()
    made = director.ask("POST", "/events/import", content=event_file, params={"name": "a.event"})
    event, tab = Event(director, id=made["id"]), new_tab(host, person=director)
    director.ask("PUT", f"{event.path}/logo", content=as_file(logo(), "PNG"))
    for name in (*LONG_PAGES, "codes", "prizes", "player-2", "rating-2"):
        tab.page.goto(f"{event.path}/{name}")
        tab.shows("#codes, .report", "Player, A" if name != "statistics" else "Highest")
        sheets = printed(tab)
        assert (len(sheets) > 1) == (name in (*LONG_PAGES, "codes")), name
        assert all("/XObject" in sheet["/Resources"] for sheet in sheets), name
    tab.page.goto(f"{event.path}/desk#players")
    tab.shows("#tab-players", "Player, Aa")
    assert len(printed(tab)) > 1


def test_each_sheet_from_the_terminal_has_the_events_name(host, new_tab, event_file, tmp_path):
    (source := tmp_path / "a.event").write_bytes(event_file)
    tab = new_tab(host)
    for name in ("standings", "players"):
        run("event", "show", str(source), name, "--output", str(file := tmp_path / f"{name}.html"))
        tab.page.set_content(file.read_text("utf-8"))
        assert len(printed(tab)) > 1
