"""The API that a host's monitoring asks: the site's health and its metrics."""

from fastapi import HTTPException, Request, Response
from fastapi.responses import PlainTextResponse

from tilewright.site.core.schemas import View
from tilewright.site.core.web.auth import Anyone, CurrentSite, OwnerOrOwnerToken
from tilewright.site.core.web.routing import api_router
from tilewright.site.core.web.thread_pools import MOVE_POOL, SLOW_POOL

router = api_router("Site")


class Health(View):
    ok: bool


@router.get("/health")
async def health(_: Anyone, site: CurrentSite) -> Health:
    """Check that this process can read its database and store moves. If not, a 503 says why."""
    if fault := site.database.fault:
        raise HTTPException(503, str(fault))
    await MOVE_POOL.run(site.settings)
    return Health(ok=True)


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(_: OwnerOrOwnerToken, request: Request) -> Response:
    """Return this process's metrics, in Prometheus' format."""
    text = await SLOW_POOL.run(request.app.state.metrics.text)
    return Response(text, media_type="text/plain; version=0.0.4; charset=utf-8")
