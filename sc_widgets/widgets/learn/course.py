"""The lessons with no code in sight."""

from collections.abc import Iterator
from typing import Any

import ipywidgets
import traitlets

from sc_widgets.course.lessons import Lesson, lesson, lessons
from sc_widgets.reports.rulebook import reference, to_html
from sc_widgets.rules import RULE_SETS
from sc_widgets.widgets.learn.quiz import Quiz
from sc_widgets.widgets.learn.what_if import WhatIf
from sc_widgets.widgets.panel import Panel, Tap, box, styled
from sc_widgets.widgets.reference import download_reference

CONTENTS = "contents"


class _Menu(Panel):
    """The list of lessons or, under a lesson, the way on from it."""

    template = "learn/menu.html"

    def __init__(self, course: "Course", foot: bool) -> None:
        super().__init__()
        self._course, self._foot = course, foot

    def context(self) -> dict[str, Any]:
        listed, now = list(lessons().values()), self._course.value
        place = next((place for place, each in enumerate(listed) if each.id == now), None)
        references = [] if place is not None else list(filter(None, map(reference, RULE_SETS)))
        return {"lessons": listed, "place": place, "foot": self._foot, "references": references}

    def do_open(self, tap: Tap) -> None:
        self._course.turn_to(tap.arg or CONTENTS)

    def do_reference(self, tap: Tap) -> None:
        download_reference(self, tap.arg)


def _sections(lesson: Lesson) -> Iterator[ipywidgets.Widget]:
    """Each cell of prose with the widget that follows it: beside it if small, else below."""
    groups: list[list[ipywidgets.Widget]] = []
    for part in lesson.run():
        if isinstance(part, str):
            prose = ipywidgets.HTML(f'<div class="sc-prose">{to_html(part)}</div>')
            groups.append([prose.add_class("sc")])
        elif isinstance(part, ipywidgets.Widget):
            groups[-1].append(part)
    for group in groups:
        beside = isinstance(group[-1], WhatIf | Quiz)
        yield box(*group, classes="sc-columns sc-section" if beside else "sc-stack sc-section")


def _close(widget: ipywidgets.Widget) -> None:
    for child in getattr(widget, "children", ()):
        _close(child)
    widget.close()


class Course(ipywidgets.Box):  # type: ignore[misc]
    """`Course()` lists the lessons. It is given no store, so it cannot reach a saved game."""

    #: The id of the open lesson, or `contents`.
    value = traitlets.Unicode(CONTENTS, read_only=True)

    def __init__(self) -> None:
        self.menu, self.foot = _Menu(self, False), _Menu(self, True)
        self.sections: list[ipywidgets.Widget] = []
        super().__init__()
        styled(self, "sc-stack sc-course")
        self.turn_to(CONTENTS)

    def turn_to(self, id: str) -> None:
        """Show a lesson afresh. The last one's widgets are closed, with any odds worker."""
        old, self.sections = self.sections, [] if id == CONTENTS else list(_sections(lesson(id)))
        self.set_trait("value", id)
        self.menu.draw()
        self.foot.draw()
        self.children = (self.menu, *self.sections, self.foot)
        for section in old:
            _close(section)
