import os
import re
import subprocess
import sys

import nbformat
from playwright.sync_api import expect

from tests.browser.driver import act, stop

CELL = 'import sc_widgets as sc\nsc.PlayTable("an-audience-with-the-king", seed=1)'
RUN_THE_NOTEBOOK = """async () => {
  await jupyterapp.restored;
  await jupyterapp.shell.currentWidget.sessionContext.ready;
  await jupyterapp.commands.execute('notebook:run-all-cells');
}"""


def test_a_turn_is_played_in_jupyterlab(visit, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)], metadata=kernel)
    nbformat.write(notebook, tmp_path / "table.ipynb")
    own_folders = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA")}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--IdentityProvider.token=secret",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    lab = subprocess.Popen(
        [sys.executable, "-m", "sc_widgets", "lab", "--folder", str(tmp_path), *options],
        cwd=tmp_path,
        env=os.environ | own_folders,
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        addresses = (re.search(r"http://127\.0\.0\.1:[1-9]\d*", line) for line in lab.stderr)
        page = visit(f"{next(filter(None, addresses))[0]}/lab/tree/table.ipynb?token=secret")
        expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
        page.evaluate(RUN_THE_NOTEBOOK)
        assert (tmp_path / "01-your-first-challenge.ipynb").exists()
        act(page, "Start in listed order")
        act(page, "Diplomacy")
        act(page, "Diplomacy")
        expect(page.locator(".sc-turn h2")).to_have_text("Briar's turn")
        expect(page.locator(".sc-log")).to_contain_text("Ash, Diplomacy: d20")
        expect(page.locator(".js-plotly-plot .legendtext")).to_have_text("Party")
    finally:
        stop(lab)
