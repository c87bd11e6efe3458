"""The live odds, with the real worker process. Deliveries wait until a test lets them in."""

from queue import SimpleQueue

import psutil
import pytest

import sc_widgets as sc
from sc_widgets.analysis.live import Forecast
from sc_widgets.widgets import odds_panel
from sc_widgets.widgets.odds_panel import OddsPanel
from tests.analysis.test_odds import ASH, TOSS
from tests.helpers import do, scripted


@pytest.fixture
def arrivals(monkeypatch):
    queue = SimpleQueue()
    monkeypatch.setattr(odds_panel, "on_this_thread", lambda show: lambda f: queue.put((show, f)))
    return queue


@pytest.fixture
def panel(arrivals):
    panel = OddsPanel(scripted(TOSS, ASH))
    panel.start()
    yield panel
    panel.close()


def final(arrivals):
    """The next final forecast, and what would show it. The estimates before it are dropped."""
    while True:
        show, forecast = arrivals.get(timeout=60)
        if forecast.final:
            return show, forecast


def settle(panel, arrivals):
    while not (panel.forecast and panel.forecast.final):
        show, forecast = final(arrivals)
        show(forecast)


def worker():
    (process,) = [p for p in psutil.Process().children() if "analysis.worker" in str(p.cmdline())]
    return process


def test_a_figure_is_shown_only_for_the_position_that_it_was_worked_out_for(panel, arrivals):
    bands = []
    panel.on_bands = lambda position, lanes: bands.append(position)
    assert "working it out" in panel.text
    settle(panel, arrivals)
    assert "50% to win exact with teamwork" in panel.text

    do(panel.game, "Athletics", 15)
    assert "%" not in panel.text
    show, late = final(arrivals)
    assert late.win == pytest.approx(0.75)
    panel.game.undo()
    do(panel.game, "Athletics", 1)
    show(late)
    assert (panel.forecast, "%" in panel.text) == (None, False)
    settle(panel, arrivals)
    assert "25% to win" in panel.text
    assert late.position not in bands
    assert bands[-1] == panel.game.position
    assert 'points="0.0,20.0 100.0,30.0"' in panel.html

    panel.tap("Advice")
    assert "Weighing each action" in panel.text
    show, forecast = final(arrivals)
    show(forecast)
    assert "then best play Chance of winning Athletics 25% Stealth 12%" in panel.text
    assert "Play goes on from round 2" in panel.text
    do(panel.game, "Athletics", 1)
    assert panel.text == "The chance of winning, as the game went"


def test_a_worker_that_dies_is_reported_and_replaced_and_none_outlives_the_panel(panel, arrivals):
    settle(panel, arrivals)
    worker().kill()
    show, forecast = final(arrivals)
    show(forecast)
    assert "stopped unexpectedly" in panel.text
    assert "%" not in panel.text
    panel.game.act("Change the limits", successes=1)
    settle(panel, arrivals)
    assert "75% to win" in panel.text
    process = worker()
    panel.close()
    assert not process.is_running()


def test_players_get_no_odds(arrivals):
    panel = OddsPanel(sc.new_game(TOSS, ASH), "players")
    panel.start()
    assert (panel.html, panel.forecast, arrivals.empty()) == ("", None, True)


@pytest.mark.parametrize(
    ("figures", "shown"),
    [
        ({"win": 1.0}, "100% to win"),
        ({"win": 0.999}, ">99% to win"),
        ({"win": 1.0, "margin": 0.008}, ">99% to win"),
        ({"win": 0.0, "margin": 0.008}, "<1% to win"),
        ({"win": 1.0, "margin": 0.4, "final": False}, "… to win working it out"),
    ],
)
def test_only_an_exact_figure_is_shown_as_certain(monkeypatch, figures, shown):
    class Canned:
        def __init__(self, deliver):
            self.request = lambda position, *_: deliver(Forecast(position, **figures))
            self.close = lambda: None

    monkeypatch.setattr(odds_panel, "Forecaster", Canned)
    panel = OddsPanel(scripted(TOSS, ASH))
    panel.start()
    assert panel.text.startswith(shown)
