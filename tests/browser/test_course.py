from playwright.sync_api import expect

from sc_widgets.course.lessons import lessons
from sc_widgets.table.seats import Seats
from sc_widgets.table.store import Store
from tests.browser.driver import PHONE, button


def test_every_lesson_opens_from_the_lessons_link_until_it_is_replaced(server, visit, tmp_path):
    seats = Seats(Store(tmp_path / "data"))
    link = f"{server.address}/?key={seats.key('learn')}"
    page = visit(link, PHONE)
    for number, lesson in enumerate(lessons().values()):
        button(page, f"Next: {lesson.title}" if number else lesson.title).click()
        expect(page.locator(".sc-prose h1")).to_have_text(lesson.title)
        expect(page.locator(".sc-practice")).to_be_visible()
        if not number:
            page.get_by_label("Ash's d20").fill("4")
            expect(page.locator(".sc-result").first).to_contain_text("= 11 against DC 11")
            page.get_by_label("Your answer").fill("9")
            button(page, "Check").click()
            expect(page.locator(".sc-marked")).to_contain_text("Not quite")
        page.locator(".sc-playthrough .sc-choices button").first.click()
        expect(page.locator(".sc-playthrough .sc-result")).to_be_visible()
        assert page.locator(".sc-error, .jp-InputArea-editor").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert f"learn={lesson.id}" in page.url
    seats.replace_links()
    assert page.request.get(link).status == 403
