"""The API for the engine's progress on a new word list, and for installing leave values."""

from fastapi import Request

from tilewright.engine.leaves import MAX_LEAVES_FILE_BYTES
from tilewright.site.core.schemas import View
from tilewright.site.core.web.auth import Anyone, CurrentSite, Owner
from tilewright.site.core.web.routing import FILE_BODY, NameInPath, api_router
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.core.web.uploads import saved_body

router = api_router("Engine")
_LEAVES = "/settings/word-lists/{name}/leaves"


class EngineTask(View):
    label: str
    done: float  # from 0 to 1


@router.get("/engine/progress")
async def engine_progress(_: Anyone, site: CurrentSite) -> list[EngineTask]:
    """List the tables and leave values that the engine is building, with their progress."""
    return [EngineTask(label=task.label, done=task.done) for task in site.pool.progress()]


@router.put(_LEAVES, status_code=204, max_body_size=MAX_LEAVES_FILE_BYTES, openapi_extra=FILE_BODY)
async def install_leave_values(
    name: NameInPath, request: Request, _: Owner, site: CurrentSite
) -> None:
    """Use the leave values of a KLV2 file for a word list. The body is the file."""
    async with saved_body(request, "leaves.klv2") as path:
        await SLOW_POOL.run(lambda: site.word_lists.install_leaves(name, path))
    await SLOW_POOL.run(site.sync_files)


@router.delete(_LEAVES, status_code=204)
def remove_leave_values(name: NameInPath, _: Owner, site: CurrentSite) -> None:
    """Remove a word list's installed leave values, so that the engine uses its own again."""
    site.word_lists.remove_leaves(name)
    site.sync_files()
