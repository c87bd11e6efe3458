"""From nothing to a tuned chase on the table."""

from playwright.sync_api import expect

import sc_widgets as sc
from tests.browser.driver import NEXT_TAP, PHONE, act, button


def field(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true")


def add_obstacle(page, name, squares):
    button(page, "Add an obstacle").click()
    expect(page.locator(".sc-trail")).to_be_visible()
    # No pause between fields: a redraw must not eat what is being typed, or the next tap.
    field(page, "Name").fill(name)
    field(page, "Squares").fill(squares)
    button(page, "Done").click()
    expect(button(page, f"Edit {name}")).to_be_visible()


def test_a_chase_is_built_tuned_saved_reloaded_and_played(server, visit, tmp_path):
    page = visit(server.link, PHONE)
    button(page, "Design a challenge").click()
    field(page, "CR or level").fill("3")
    button(page, "Chase").click()
    field(page, "Name").fill("Over the roofs")
    field(page, "Needed").fill("12")
    field(page, "Opposition").fill("2")
    add_obstacle(page, "Washing lines", "4")
    add_obstacle(page, "The gap", "far")
    expect(page.locator(".sc-editor .sc-problem")).to_contain_text("'far' is not a span")

    page.reload()
    button(page, "Edit The gap").click()
    expect(field(page, "Squares")).to_have_attribute("aria-invalid", "true")
    field(page, "Squares").fill("8")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    button(page, "Tune").click()
    expect(page.locator(".sc-side .sc-block")).to_contain_text("Square 8: The gap")
    field(page, "Deadline").uncheck()
    field(page, "Failures").uncheck()
    button(page, "Find ways").click()
    button(page, "Apply way 1").click()
    expect(button(page, "Undo way 1")).to_be_visible()
    button(page, "Save").click()
    expect(button(page, "Saved")).to_be_disabled()

    page.reload()
    expect(page.locator(".sc-verdict:not(.sc-stale)")).to_contain_text("to win, in")
    button(page, "Home").click()
    button(page, "Play Over the roofs").click()
    act(page, "Roll initiative")
    act(page, page.locator(NEXT_TAP).first)

    store = sc.Store(tmp_path / "data")
    chase = store.open(store.games()[0].id).rules.challenge
    assert [(each.name, each.squares) for each in chase.obstacles] == [
        ("Washing lines", "4"),
        ("The gap", "8"),
    ]
    assert abs(sc.odds(chase, seed="another").win - 0.7) < 0.05
