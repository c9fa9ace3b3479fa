import re
from pathlib import Path

import pytest

from tools.command_reference import PAGE, reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_command_reference_matches_the_command_tree():
    assert PAGE.read_text("utf-8") == reference(), "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https:|#)([^)#"]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_command_that_the_bot_or_its_docs_name_exists():
    real = set(re.findall(r"^\| `/([a-z-]+ [a-z-]+)", reference(), re.M))
    groups = "|".join(re.findall(r"^## /(\w+)", reference(), re.M))
    for file in [*PAGES, *ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")]:
        named = re.findall(rf"(?<![\w/.>])/((?:{groups}) [a-z][a-z-]*)", file.read_text("utf-8"))
        assert set(named) <= real, file
