"""Starts and stops the telnet server, if the site was given a port for it."""

from anyio.to_thread import run_sync

from tilewright.site.core.feature import Feature, Metric
from tilewright.site.core.feature_loader import FeatureLoader
from tilewright.site.core.site import Site
from tilewright.site.core.web.address import listen


class TelnetFeature(Feature):
    """Runs the telnet server. Its one option is the port, where 0 means any free port."""

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self.port: int | None = site.options.get("telnet")
        self.server = None
        if self.port is not None:
            from tilewright.site.telnet.server import TelnetServer  # most sites never load it

            self._listener = listen(self.port, lan=site.address.lan, option="--telnet-port")
            self.port = self._listener.getsockname()[1]
            self.server = TelnetServer(site, self._listener, site.address.in_links)

    async def start_serving(self) -> None:
        if self.server:
            await run_sync(self.site[FeatureLoader].load_all)
            await self.server.start()

    async def stop_serving(self) -> None:
        if self.server:
            await self.server.stop()

    def stop(self) -> None:
        if self.server:
            self._listener.close()

    def start_message(self) -> str:
        return f"Telnet is on port {self.port}. It is not encrypted, and takes only tokens."

    def metrics(self) -> list[Metric]:
        connected = len(self.server.sessions) if self.server else 0
        return [Metric("telnet_lines", "Open here.", connected)]
