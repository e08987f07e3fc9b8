"""Starts the web server, prints its address, and stops it cleanly."""

import logging
import os
import signal
import socket
import sys
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread

import segno
import uvicorn
from anyio.to_thread import current_default_thread_limiter

from tilewright.errors import InputError
from tilewright.site.core.credentials import issue_owner_link
from tilewright.site.core.database.backup_folder import advice_on_restoring, dated_backups
from tilewright.site.core.database.server_lock import (
    AlreadyRunningError,
    server_lock,
    store_server_address,
)
from tilewright.site.core.database.upgrade import check_for_damage
from tilewright.site.core.feature_loader import FeatureLoader
from tilewright.site.core.site import Site
from tilewright.site.core.web.address import SiteAddress, listen, public_url
from tilewright.site.core.web.application import app_for
from tilewright.site.core.web.metrics import Metrics
from tilewright.site.core.web.request_log import RepeatFilter, log_as_json
from tilewright.site.core.web.tuning import TidySocket, tune

_log = logging.getLogger("tilewright")


@dataclass(frozen=True)
class ServeOptions:
    port: int | None = None
    lan: bool = False
    url: str | None = None
    owner_link: bool = False
    database: str | None = None
    log_json: bool = False
    features: Mapping[str, object] = field(default_factory=dict)  # each one's options, by its name


class WebServer(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        self._site, self._features = site, site[FeatureLoader].configured()
        super().__init__(
            uvicorn.Config(
                app_for(site, Metrics(site)),
                loop="auto",
                lifespan="off",
                log_level="warning",
                access_log=False,
                server_header=False,
                proxy_headers=False,
                ws=TidySocket,
                ws_max_size=1024,
                ws_ping_interval=45,
                ws_per_message_deflate=False,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=3,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # Threads share the GIL evenly, so ordinary requests take turns and leave room for moves.
        # With a database on the network they spend part of their time waiting, so more may run.
        current_default_thread_limiter().total_tokens = 3 if self._site.database.shared else 1
        await super().startup(sockets)
        for feature in self._features:
            await feature.start_serving()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.pubsub.close()  # or each request that waits for a move would hold up the stop
        for feature in self._features:
            await feature.stop_serving()
        await super().shutdown(sockets)


def run_site(folder: Path, options: ServeOptions, *, browser: bool) -> None:
    try:
        with ExitStack() as opened:
            _serve(folder, options, opened, browser=browser)
        with suppress(OSError):  # the window may have gone
            print("Stopped. Games go on from where they were at the next start.", flush=True)
    except AlreadyRunningError as error:
        if options != ServeOptions() or not error.address:
            raise InputError(f"{error.cause} already. Stop it first") from None
        print(f"Tilewright is running already, at {error.address}", flush=True)
        if browser:
            _open_browser(error.address)


def _serve(folder: Path, options: ServeOptions, opened: ExitStack, *, browser: bool) -> None:
    url, lan = None if options.url is None else public_url(options.url), options.lan
    if not options.database:
        opened.enter_context(server_lock(folder))
    listener = opened.enter_context(listen(options.port, lan=lan))
    address = SiteAddress(listener.getsockname()[1], lan, url)
    check_for_damage(folder, options.database)
    site = opened.enter_context(closing(Site(folder, options.database, address, options.features)))
    if dated_backups(folder) and not dated_backups(folder, site.id):
        advice = advice_on_restoring(folder)
        _log.warning(f"This is a new site. If the one that was here has been lost, {advice}.")
    server = WebServer(site)
    if options.log_json:
        log_as_json(site.processes.id)
    if not options.database:
        store_server_address(folder, address.local)
    _log.addFilter(RepeatFilter())
    tune()
    site[FeatureLoader].start()
    # Uvicorn raises the signal again once it has stopped, and the site must still close.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _stop_with_the_window()
    with suppress(KeyboardInterrupt):
        _announce(site, issue_owner_link(site.database, even_if_owned=options.owner_link))
        if browser:
            _open_browser(address.local)
        server.run([listener])


def _stop_with_the_window() -> None:
    """Stop cleanly when the terminal's window is closed, except under `nohup`."""
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _announce(site: Site, owner_secret: str | None) -> None:
    address = site.address
    print(f"Tilewright is at {address.local}" + (f" and {address.url}" if address.url else ""))
    if elsewhere := address.on_network():
        print(f"On this network it is at {' or '.join(elsewhere)}")
        segno.make(elsewhere[0]).terminal(compact=True, border=2)
        print("That connection is not encrypted, so use it only on a network that you trust.")
    elif address.lan:
        print("This machine is on no network now, so nobody else can reach it yet.")
    for feature in site[FeatureLoader].configured():
        if message := feature.start_message():
            print(message)
    if owner_secret:
        print("To become the owner, who manages word lists and accounts, open this link once:")
        print(f"  {address.url or address.local}/link#{owner_secret}")
    print("Ctrl-C stops it.", flush=True)


def _open_browser(address: str) -> None:
    """Open the site in a browser, unless a script started it or there is no graphical screen."""
    import webbrowser

    has_screen = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & {
        *os.environ
    }
    if os.environ.get("BROWSER") or (has_screen and sys.stdout.isatty()):
        Thread(target=webbrowser.open, args=(address,)).start()
