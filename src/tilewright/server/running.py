"""Starts the server, says where it is, and stops it cleanly."""

import os
import signal
import socket
import sys
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import segno
import uvicorn
from anyio.to_thread import current_default_thread_limiter

from tilewright.errors import InputError
from tilewright.server.address import Address, listen, public_url
from tilewright.server.app import app_for
from tilewright.server.tuning import tune
from tilewright.services.site import Site
from tilewright.store.lock import RunningError, note_address, sole_use


class Server(uvicorn.Server):
    def __init__(self, site: Site, address: Address) -> None:
        self._site = site
        super().__init__(
            uvicorn.Config(
                app_for(site, address),
                loop="auto",
                lifespan="off",
                log_level="warning",
                access_log=False,
                server_header=False,
                proxy_headers=False,
                ws_max_size=1024,
                ws_per_message_deflate=False,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=3,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # Threads share the GIL evenly, so ordinary requests take turns and leave room for moves.
        current_default_thread_limiter().total_tokens = 1
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.hub.close()  # or each request that waits for a move would hold up the stop
        await super().shutdown(sockets)


def run_site(
    folder: Path, port: int | None, *, lan: bool, url: str | None, owner_link: bool, browser: bool
) -> None:
    url = None if url is None else public_url(url)
    try:
        with sole_use(folder), listen(port, lan=lan) as listener, closing(Site(folder)) as site:
            address = Address(listener.getsockname()[1], lan, url)
            server = Server(site, address)
            note_address(folder, address.local)
            _announce(address, site.membership.owner_link(even_if_owned=owner_link))
            if browser:
                _open_browser(address.local)
            tune()
            site.start()
            # Uvicorn raises the signal again once it has stopped, and the site must still close.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            with suppress(KeyboardInterrupt):
                server.run([listener])
        print("Stopped. Games go on from where they were at the next start.", flush=True)
    except RunningError as error:
        if port is not None or lan or url or owner_link or not error.address:
            raise InputError(f"{error.cause} already. Stop it first") from None
        print(f"Tilewright is running already, at {error.address}", flush=True)
        if browser:
            _open_browser(error.address)


def _announce(address: Address, owner_secret: str | None) -> None:
    print(f"Tilewright is at {address.local}" + (f" and {address.url}" if address.url else ""))
    if elsewhere := address.on_network():
        print(f"On this network it is at {' or '.join(elsewhere)}")
        segno.make(elsewhere[0]).terminal(compact=True, border=2)
        print("That connection is not encrypted, so use it only on a network that you trust.")
    elif address.lan:
        print("This machine is on no network now, so nobody else can reach it yet.")
    if owner_secret:
        print("To become the owner, who manages word lists and accounts, open this link once:")
        print(f"  {address.url or address.local}/link#{owner_secret}")
    print("Ctrl-C stops it.", flush=True)


def _open_browser(address: str) -> None:
    """Not for a script, nor where it would be a text browser that takes over the terminal."""
    import webbrowser

    has_screen = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & {
        *os.environ
    }
    if os.environ.get("BROWSER") or (has_screen and sys.stdout.isatty()):
        Thread(target=webbrowser.open, args=(address,)).start()
