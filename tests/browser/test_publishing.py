"""The desk's card, and published pages that refresh themselves."""

import os
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest
from directing import Run
from events import Event
from file_servers import PASSWORD, USER, SftpServer, files_in
from playwright.sync_api import expect
from publications import exported, score

from tilewright.publishing.destination import Destination, ServerLogin
from tilewright.publishing.mirror import Mirror, SiteFiles
from tilewright.tournament.director import event_setup
from tilewright.tournament.pages.web_site import static_site


def test_the_owner_sets_a_destination_and_the_desk_shows_a_failure(host, new_tab, tmp_path):
    event = Event(owner := host.owner(), 4, 1).pair()
    tab = new_tab(host, person=owner, phone=True)
    tab.page.goto(f"{event.path}/desk#share")
    with SftpServer(tmp_path) as server:
        tab.press("Set up…")
        typed = {"Server": "127.0.0.1", "Port": server.port, "User name": USER}
        for label, text in (typed | {"Password": "mistyped"}).items():
            tab.page.get_by_label(label, exact=True).fill(str(text))
        tab.page.locator("dialog [name=folder]").fill("www/spring")
        tab.check_access()
        tab.press("Connect and save")
        tab.shows("dialog code", server.host_key)
        assert server.passwords == []
        with tab.expecting("422"):
            tab.press("Trust this key")
            tab.shows("dialog .problem", "refused the user name or the password")
        tab.page.get_by_label("Password", exact=True).fill(PASSWORD)
        tab.press("Connect and save")
        tab.shows("#publishing-state", "Up to date")
        tab.shows("#publishing-status", "Last succeeded at")
        server.room = 0
        tab.page.click("#rounds-link")
        score(event, 0)
        tab.shows("#publishing-notice", "may be full")
        server.room = None
        tab.page.click("#share-link")
        tab.check_access()
        tab.press("Publish now")
        tab.shows("#publishing-state", "Up to date")
        expect(tab.page.locator("#publishing-notice")).to_be_hidden()
        assert files_in(server.folder) == exported(owner, event.path)
        tab.press("Stop")
        tab.press("Stop", "dialog")
        tab.shows("#publishing-buttons", "Set up")


@contextmanager
def caching_host(folder):
    """A web server that lets everything be cached for a day."""

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Cache-Control", "max-age=86400")
            super().end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("is_on_disk", [False, True], ids=["cached", "on disk"])
def test_a_published_page_refreshes_itself_and_stays_scrolled(new_tab, tmp_path, is_on_disk):
    run = Run(60, 2).finish(1)
    mirror = Mirror(Destination("folder", str(tmp_path)), ServerLogin(), "spring")

    def publish(name):
        run.do(event_setup.change_settings, {"name": name})
        mirror.publish(SiteFiles(name, lambda: static_site(run.event)))

    publish("Spring Open")
    with caching_host(tmp_path) as url:
        place = tmp_path.as_uri() if is_on_disk else url
        page = new_tab(SimpleNamespace(url=place), phone=True).page
        page.clock.install()
        page.goto(f"{place}/standings.html")
        expect(page.locator("#updated")).to_contain_text("Last updated at")
        page.evaluate("scrollTo(0, 700)")
        publish("Summer Open")
        page.clock.run_for(5000)
        expect(page.locator("h1")).to_have_text("Summer Open")
        expect(page.locator("#updated")).to_contain_text("Last updated at")
        page.wait_for_function("scrollY === 700")
        page.goto(f"{place}/prizes.html")
        page.goto(f"{place}/standings.html")  # which the browser has cached as it first was
        expect(page.locator("h1")).to_have_text("Summer Open")


def test_a_published_page_says_how_old_it_is_and_when_it_has_gone(new_tab, tmp_path):
    for name, content in static_site(Run(4, 2).finish(1).event).items():
        (tmp_path / name).write_bytes(content)
    os.utime(version := tmp_path / "version.js", (10**9, 10**9))
    with caching_host(tmp_path) as url:
        tab = new_tab(SimpleNamespace(url=url))
        tab.page.clock.install(time=0)
        tab.page.clock.pause_at(3600)
        tab.page.goto(f"{url}/pairings-1.html")
        tab.shows("#updated", "2001.")
        with tab.expecting("404"):
            version.unlink()
            tab.page.clock.run_for(5000)
            tab.shows("#updated", "2001. The site cannot be reached now.")
            (tmp_path / "pairings-1.html").unlink()
            version.write_text('document.documentElement.dataset.version = "2";')
            tab.page.clock.run_for(5000)
            tab.shows("#updated", "no longer part of the site")
