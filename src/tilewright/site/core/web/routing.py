"""What the routes share."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from fastapi import APIRouter, Path, Query, Response

from tilewright.files.disk import MEGABYTE
from tilewright.site.core.schemas import View

T = TypeVar("T")
_LARGEST_BODY = MEGABYTE // 2
GameId = Annotated[str, Path(max_length=40)]
EventId = Annotated[str, Path(max_length=40)]
Name = Annotated[str, Path(max_length=100)]
Offset = Annotated[int, Query(ge=0, le=10_000_000)]
Count = Annotated[int, Query(ge=1, le=200)]
Wait = Annotated[float, Query(ge=0, le=60, description="Seconds to wait for a change.")]
A_FILE: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
A_DOWNLOAD: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"application/octet-stream": {}}}},
}


class Refusal(View):
    error: str


def api_router(tag: str, prefix: str = "") -> APIRouter:
    return APIRouter(
        prefix=f"/api{prefix}",
        tags=[tag],
        responses={"4XX": {"model": Refusal, "description": "Refused, and why"}},
        generate_unique_id_function=lambda route: route.name,
        max_body_size=_LARGEST_BODY,
    )


def download(content: bytes, name: str, kind: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=kind, headers={"Content-Disposition": disposition})


async def promptly(work: Callable[[], T]) -> T:
    """For moves, which have threads of their own and so queue behind nothing else."""
    return await run_sync(work, limiter=_threads("moves", 3))


async def slowly(work: Callable[[], T]) -> T:
    """For what may take seconds, such as a password or a word list's tables."""
    return await run_sync(work, limiter=_threads("slow", 6))


async def at_the_desk(work: Callable[[], T]) -> T:
    """For a tournament's staff, who must not queue behind the room that is watching."""
    return await run_sync(work, limiter=_threads("desk", 8))


async def for_the_room(work: Callable[[], T], page: str = "") -> T:
    """One at a time, so that the first to ask for a page makes it and the rest find it made."""
    slow = page.startswith(("chances", "wall-chart", "statistics", "rating"))
    return await run_sync(work, limiter=_threads("slow pages" if slow else "pages", 1))


async def at_the_books(work: Callable[[], T]) -> T:
    """For searches and quizzes, which are quick unless a list's index must first be built."""
    return await run_sync(work, limiter=_threads("study", 4))


@cache
def _threads(_purpose: str, count: int) -> CapacityLimiter:
    return CapacityLimiter(count)
