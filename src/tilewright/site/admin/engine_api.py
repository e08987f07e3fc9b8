"""What the engine is preparing, and the leave values that it uses."""

from fastapi import Request

from tilewright.engine.leaves import MAX_LEAVES_FILE_BYTES
from tilewright.site.core.schemas import View
from tilewright.site.core.web.auth import Anyone, Owner, TheSite
from tilewright.site.core.web.routing import A_FILE, Name, api_router, slowly
from tilewright.site.core.web.uploads import saved_body

router = api_router("Engine")
_LEAVES = "/settings/word-lists/{name}/leaves"


class EngineTask(View):
    label: str
    done: float  # from 0 to 1


@router.get("/engine/progress")
async def engine_progress(_: Anyone, site: TheSite) -> list[EngineTask]:
    """The tables and values that the engine is making for a word list's first use."""
    return [EngineTask(label=one.label, done=one.done) for one in site.pool.progress()]


@router.put(_LEAVES, status_code=204, max_body_size=MAX_LEAVES_FILE_BYTES, openapi_extra=A_FILE)
async def install_leave_values(name: Name, request: Request, _: Owner, site: TheSite) -> None:
    """Make a KLV2 file's values those of a word list. The body is the file."""
    async with saved_body(request, "leaves.klv2") as path:
        await slowly(lambda: site.word_lists.install_leaves(name, path))
    await slowly(site.share_files)


@router.delete(_LEAVES, status_code=204)
def remove_leave_values(name: Name, _: Owner, site: TheSite) -> None:
    """Go back to the values that the engine has or learns by itself."""
    site.word_lists.remove_leaves(name)
    site.share_files()
