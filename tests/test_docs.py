import doctest
import re
from pathlib import Path

import pytest
from helpers import written

import tilewright

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_the_example_rule_set_loads(tmp_path):
    example = re.search(r"```toml\n(.*?)```", (ROOT / "docs/rules.md").read_text("utf-8"), re.S)
    assert tilewright.Rules.load(written(tmp_path, "club.toml", example[1])).minutes == 20


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_public_name_loads_and_is_documented():
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    for name in tilewright.__all__:
        assert getattr(tilewright, name).__name__ == name
        assert f"`{name}`" in manual
