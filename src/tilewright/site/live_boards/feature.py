"""Registers the live boards' jobs, and attaches their games to each event's pages."""

from dataclasses import replace

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from tilewright.site.core.feature import Feature
from tilewright.site.core.people import Person
from tilewright.site.core.scheduler import PeriodicJob
from tilewright.site.core.site import Site
from tilewright.site.live_boards.access import forget_keys
from tilewright.site.live_boards.advice import LiveAdviser
from tilewright.site.live_boards.entry import LiveEntry
from tilewright.site.live_boards.pairings import PAIRING_ID
from tilewright.site.live_boards.published import PublishedBoards
from tilewright.site.live_boards.repository import LiveBoardRepository, started_boards
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.attachments import AttachmentSource
from tilewright.tournament.pages.attachments import EventAttachments, RecordedGame


class LiveBoardsFeature(Feature, AttachmentSource):
    def __init__(self, site: Site) -> None:
        super().__init__(site)
        site[AccessCodes].on_director_removed.append(forget_keys)

    def jobs(self) -> list[PeriodicJob]:
        return [
            PeriodicJob(0.5, self.site[LiveBoardRepository].release_due),
            PeriodicJob(30, self.site[LiveEntry].end_abandoned),
            self.site[LiveAdviser].job,
        ]

    def attach(self, event: str, attached: EventAttachments) -> EventAttachments:
        with self.site.database.reading() as db:
            boards = sorted(started_boards(db, event), key=lambda board: board.pairing)
        games = []
        for board in boards:
            round, one, other = map(int, board.pairing.split("-"))
            games.append(RecordedGame(round, (one, other), f"game-{board.pairing}", board.is_over))
        return replace(attached, games=tuple(games))

    def attached_files(self, event: str) -> dict[str, bytes]:
        return self.site[PublishedBoards].files(event)

    def serve(
        self, request: Request, viewer: Person | None, event: str, name: str
    ) -> Response | None:
        kind, _, pairing = name.partition("-")
        is_ours = kind == "game" and PAIRING_ID.fullmatch(pairing)
        return RedirectResponse(f"/live/{event}/{pairing}") if is_ours else None
