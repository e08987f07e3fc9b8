"""The router factory and the parameter types that the API's routes share."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Path, Query, Response

from tilewright.files.disk import MEGABYTE
from tilewright.site.core.schemas import View

_MAX_BODY_BYTES = MEGABYTE // 2
GameId = Annotated[str, Path(max_length=40)]
EventId = Annotated[str, Path(max_length=40)]
NameInPath = Annotated[str, Path(max_length=100)]
Offset = Annotated[int, Query(ge=0, le=10_000_000)]
PageSize = Annotated[int, Query(ge=1, le=200)]
WaitSeconds = Annotated[float, Query(ge=0, le=60, description="Seconds to wait for a change.")]
FILE_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
FILE_RESPONSE: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"application/octet-stream": {}}}},
}


class ErrorResponse(View):
    error: str


def api_router(tag: str, prefix: str = "") -> APIRouter:
    return APIRouter(
        prefix=f"/api{prefix}",
        tags=[tag],
        responses={"4XX": {"model": ErrorResponse, "description": "Refused, and why"}},
        generate_unique_id_function=lambda route: route.name,
        max_body_size=_MAX_BODY_BYTES,
    )


def download(content: bytes, name: str, kind: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=kind, headers={"Content-Disposition": disposition})
