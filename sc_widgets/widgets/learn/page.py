"""The course as a page of the dashboard, and as a page on its own. It is loaded when opened."""

import os
from typing import TYPE_CHECKING
from urllib.parse import parse_qs

import ipywidgets

from sc_widgets.widgets.page import Page
from sc_widgets.widgets.panel import Panel, Tap, show, styled

if TYPE_CHECKING:
    from sc_widgets.widgets.learn.course import Course


class _Card(Panel):
    template = "learn/card.html"

    def __init__(self, page: "LearnPage") -> None:
        super().__init__()
        self._page = page
        self.draw()

    def do_open(self, tap: Tap) -> None:
        self._page.turn_to(tap.arg)


class LearnPage(ipywidgets.Box):  # type: ignore[misc]
    """It sits among the home page's columns, and hides them while it is open."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        show(styled(self, "sc-stack sc-lab-page"), False)
        self._page = page
        self.card = _Card(self)
        self.course: Course | None = None

    def turn_to(self, id: str = "") -> None:
        """Open a lesson or, with no `id`, whatever was open last."""
        from sc_widgets.widgets.learn.course import Course

        if self.course is None:
            self.course = Course()
            self.course.observe(lambda change: setattr(self._page, "learn", change.new), "value")
            self.children = (self.course,)
        show(self, True)
        self._page.learn = self.course.value
        if id and id != self.course.value:
            self.course.menu.handle("open", Tap(id, {}, None))

    def leave(self) -> None:
        self._page.learn = ""
        show(self, False)


class LearnerPage(ipywidgets.Box):  # type: ignore[misc]
    """The page behind the lessons' link: the course, and nothing else."""

    def __init__(self) -> None:
        self.page = Page()
        self.page.title = "Learn skill challenges"
        self.learn = LearnPage(self.page)
        super().__init__([self.learn, self.page])
        styled(self, "sc-stack sc-dashboard")
        self.learn.turn_to(parse_qs(os.environ.get("QUERY_STRING", "")).get("learn", [""])[0])
