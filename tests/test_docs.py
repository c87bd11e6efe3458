"""The manual's code runs, and its links lead somewhere."""

import re
import shutil
from pathlib import Path

import pytest

from sc_widgets.table import companion
from sc_widgets.table.address import LOOPBACK
from tests.files import samples

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=name)
def test_a_pages_python_runs_from_top_to_bottom(page, tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests" / "fixtures" / "party.csv", tmp_path)
    (tmp_path / "party.xlsx").write_bytes(samples.workbook(Party=[["Name", "Climb"], ["Ash", 9]]))
    (tmp_path / "hero-lab.xml").write_text(samples.text("hero-lab.xml"), "utf-8")
    (tmp_path / "foundry.json").write_bytes(samples.foundry())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SC_WIDGETS_DATA", str(tmp_path))
    start = companion.start  # A shared table stays on this computer.
    monkeypatch.setattr(companion, "start", lambda store, *_: start(store, LOOPBACK, 0, ""))
    names = {"__name__": __name__}
    for block in blocks(page, "python"):
        exec(compile(block, name(page), "exec"), names)
    assert names.keys() > {"__name__", "__builtins__"}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)[^)]*\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
