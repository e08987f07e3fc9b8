"""Adding a foreign list shows the engine learning it, and a file of values can be installed."""

import engine_tasks
import pytest
from helpers import backwards, written
from serving import hosted

from tilewright import Rules
from tilewright.engine.leaves import zero_leaves
from tilewright.site.core.engine_pool.pool import EngineJob, Priority


@pytest.mark.slow
def test_the_owner_sees_the_training_and_may_install_other_values(new_tab, home, lexicon, tmp_path):
    zero_leaves(Rules.load(tiles="french").tiles).write(tmp_path / "zero.klv2")
    with hosted(home) as host:
        tab = new_tab(host, person=host.owner())
        page = tab.page
        page.goto(f"{host.url}/settings")
        words = written(tmp_path, "mots.txt", "\n".join(backwards(lexicon)))
        page.set_input_files("#add-list [name=file]", words)
        page.select_option("#add-list [name=tiles]", "french")
        held, slow = [], EngineJob(engine_tasks.learn_until_stopped, Priority.QUICK)
        page.route("**/word-lists?*", lambda route: held.append(route))
        host.site.pool.submit(slow)
        tab.press("Add the list")
        tab.shows("[data-engine-progress]", "Learning the tiles")
        slow.stop.set()
        held[0].continue_()
        tab.shows("#list-news", "Added mots")
        assert not page.locator("[data-engine-progress]").count()
        tab.press("Leave values…", within="[aria-label=mots]")
        page.set_input_files("dialog input", tmp_path / "zero.klv2")
        tab.check_access()
        tab.press("Install", within="dialog")
        tab.shows("#lists", "Leave values installed")
        tab.press("Leave values…", within="[aria-label=mots]")
        tab.press("Use the engine’s own")
        page.get_by_text("Leave values installed", exact=True).wait_for(state="detached")
