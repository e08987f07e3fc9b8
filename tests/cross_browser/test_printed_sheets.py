"""Each browser that can be made to print repeats the event's name on every sheet."""

import base64
from io import BytesIO

import pytest
from events import Event
from pypdf import PdfReader

pytestmark = pytest.mark.portable


def test_the_events_name_heads_every_sheet(new_window, browser, host):
    if browser == "webkit":
        pytest.skip("WebKit's driver cannot print")
    event, window = Event(host.member(), 60, 1).pair(), new_window()
    for name in ("standings", "pairings", "wall-chart"):
        window.go(f"{event.path}/{name}")
        window.shows(".report", "Player, Aa")
        sheets = PdfReader(BytesIO(base64.b64decode(window.driver.print_page()))).pages
        assert len(sheets) > 1 and all("Spring Open" in x.extract_text() for x in sheets), name
