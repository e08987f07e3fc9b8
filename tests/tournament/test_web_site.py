"""An event's static site is the same whether its pages are rendered afresh or kept."""

from contextlib import suppress
from dataclasses import replace

from directing import Run
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright.errors import InputError
from tilewright.reports import static_site as site_module
from tilewright.reports.html_cache import HtmlCache
from tilewright.tournament import prize_chances, stage
from tilewright.tournament.director import event_setup, registration
from tilewright.tournament.pages.attachments import EventAttachments, RecordedGame
from tilewright.tournament.pages.web_site import most_read_pages, static_site


def now(run):
    return stage.current_round(run.event, run.division)


def score_one(run, round):
    if games := [x for x in run.event.games(run.division, round) if x.kind == "game"]:
        seed = run.seed(run.chance.choice(games).players[0])
        run.score(round, seed, run.chance.randint(300, 500), 400)


def attach(run):
    games = run.event.games(run.division, 1)[:1]
    recorded = tuple(RecordedGame(1, x.players, "game-1", run.chance.random() < 0.5) for x in games)
    picture = f"{run.chance.random()}.png"
    changes = [{"games": recorded}, {"logo": picture}, {"photos": {run[1].id: picture}}]
    run.attached = replace(run.attached, **run.chance.choice(changes))


def set_rules(run):
    choices = [{"name": "<Renamed>"}, {"spread_caps": (20,)}, {"ranking": "opponents"}]
    run.do(event_setup.change_settings, run.chance.choice([*choices, {"word_list": "CSW24"}]))


def rename(run):
    player = run.chance.choice(run.event.field(run.division))
    run.do(registration.change_player, player, {"name": f"Player {len(run.actions)}"})


STEPS = {
    "pair": Run.pair,
    "finish the round": lambda run: run.finish(now(run)),
    "score": lambda run: score_one(run, now(run)),
    "correct": lambda run: score_one(run, run.chance.randint(1, now(run))),
    "meddle": Run.meddle,
    "undo": lambda run: len(run.actions) > 3 and run.undo(),
    "attach": attach,
    "set rules": set_rules,
    "rename": rename,
}


def test_kept_pages_equal_fresh_ones_after_any_actions(monkeypatch):
    monkeypatch.setattr(prize_chances, "_MAX_RUNS", 1)

    @settings(max_examples=settings().max_examples // 4)
    @given(
        st.lists(st.sampled_from(list(STEPS)), min_size=6, max_size=12),
        st.integers(0, 3),
        st.booleans(),
        st.integers(1, 99),
    )
    def check(steps, played, is_split, seed):
        run = Run(7, 3, teams="ab", seed=seed)
        run.attached, cache = EventAttachments(), HtmlCache("never saved")
        if is_split:
            run.do(registration.split_divisions, [4, 3])
        run.set(final=2)
        if played:
            run.finish(played)
        static_site(run.event, run.attached, cache)
        for step in steps:
            with suppress(InputError):
                STEPS[step](run)
            first, fresh = (
                most_read_pages(run.event, run.attached, cache),
                static_site(run.event, run.attached),
            )
            assert static_site(run.event, run.attached, cache) == fresh, step
            assert {name for name in first if first[name] != fresh[name]} == {"version.js"}

    check()


def test_a_score_renders_no_earlier_round_again_even_in_a_new_process(monkeypatch, bare_home):
    run = Run(12, 4).finish(3)
    run.pair()
    score_one(run, 4)
    before = static_site(run.event, cache=(cache := HtmlCache("spring")))
    cache.save()
    run.score(4, run.seed(stage.pending_games(run.event, run.division, 4)[0].players[0]), 500, 300)
    rendered, render = [], site_module.render_document
    monkeypatch.setattr(
        site_module, "render_document", lambda *x: rendered.append(x[3]) or render(*x)
    )
    after = static_site(run.event, cache=HtmlCache("spring"))
    changed = {name.removesuffix(".html") for name in after if after[name] != before[name]}
    assert {"standings", "pairings-4", "version.js"} <= changed
    assert not {"standings-3", "boards-1"} & {*rendered} and len(rendered) < len(after) * 0.7
