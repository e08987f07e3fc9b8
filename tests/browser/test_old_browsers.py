"""The site in a browser that lacks what Safari 15 and Firefox 92 lack."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

REMOVE_NEWER_FEATURES = """
for (const name of ["at", "findLast", "findLastIndex", "toReversed", "toSorted", "with"])
  delete Array.prototype[name];
for (const name of Object.keys(Element.prototype))
  if (name.startsWith("aria")) delete Element.prototype[name];
for (const name of ["showModal", "close", "open", "returnValue"])
  delete HTMLDialogElement.prototype[name];
window.HTMLUnknownElement = HTMLDialogElement;
delete window.HTMLDialogElement;
delete String.prototype.at;
delete HTMLFormElement.prototype.requestSubmit;
delete HTMLElement.prototype.inert;
delete Element.prototype.requestFullscreen;
delete AbortSignal.timeout;
delete window.TextDecoderStream;
CSS.supports = () => false;
"""


@pytest.mark.slow
def test_a_game_is_set_up_played_and_resigned_on_an_old_phone(new_tab, host):
    tab = new_tab(host, phone=True)
    page = tab.page
    page.add_init_script(REMOVE_NEWER_FEATURES)
    policy = page.goto("/").headers["content-security-policy"]
    assert host.url.replace("http", "ws") in policy.split("connect-src")[1].split()
    tab.shows("#terms-summary", "Word list")
    page.click("#change-terms")
    page.select_option("[name=first]", "me")
    tab.press("Done", "dialog")
    page.click("[data-level=beginner]")
    tab.shows("#status", "Your turn")
    expect(page.locator("#board")).to_have_attribute("style", "--width: 390px;")
    tab.take_turn()
    tab.press("Resign")
    expect(page.locator("dialog .primary")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    tab.press("Resign")
    tab.press("Resign", "dialog")
    tab.shows("#status", "You resigned")


@pytest.mark.slow
@pytest.mark.parametrize("dark", [False, True])
def test_the_colours_follow_the_system_and_then_the_switch(new_tab, host, dark):
    page = new_tab(host, dark=dark).page
    page.goto("/")
    colours = ["rgb(244, 241, 234)", "rgb(19, 26, 28)"]
    expect(page.locator("body")).to_have_css("background-color", colours[dark])
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", colours[not dark])


@pytest.mark.slow
def test_the_check_names_each_feature_that_has_no_fallback(browser, tmp_path):
    (tmp_path / "new.css").write_text(
        """a { color: light-dark(red, blue); height: 1dvh; & b { width: 1cqw; } }
        a:has(b) { background: color-mix(in srgb, red, blue); }
        a:hover, a:focus-visible { color: red; }
        @container (width > 1px) { a { color: red; } }"""
    )
    (tmp_path / "safe.css").write_text(
        "a { height: 1vh; height: 1dvh; } @supports selector(:has(*)) { a:has(b) { color: red; } }"
    )
    (tmp_path / "new.js").write_text(
        """structuredClone(/(?<=a)b/); Object.hasOwn({}, "a"); [1].toSpliced(0, 1);
        document.body.requestFullscreen(); crypto.randomUUID(); new Set().union(new Set());"""
    )
    (tmp_path / "safe.js").write_text("[1].at(-1); document.body.requestFullscreen?.();")
    done = subprocess.run(
        ["node", ".ci/browsers.mjs", tmp_path],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    features = "light-dark dvh nesting cqw :has color-mix :focus-visible @container look-behind"
    features += " structuredClone hasOwn toSpliced requestFullscreen randomUUID union"
    assert [name for name in features.split() if name not in done.stderr] == []
    assert done.returncode == 1 and "safe." not in done.stderr
