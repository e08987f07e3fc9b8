"""What the routes share."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from fastapi import Path, Query, Response

T = TypeVar("T")
GameId = Annotated[str, Path(max_length=40)]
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


def download(content: bytes, name: str, kind: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=kind, headers={"Content-Disposition": disposition})


async def slowly(work: Callable[[], T]) -> T:
    """On threads of its own, so that a crowd of slow requests leaves the others for moves."""
    return await run_sync(work, limiter=_few_threads())


@cache
def _few_threads() -> CapacityLimiter:
    return CapacityLimiter(4)
