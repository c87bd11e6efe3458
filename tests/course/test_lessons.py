import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sc_widgets as sc
from sc_widgets.course.lessons import lessons
from sc_widgets.widgets.learn.kit import Playthrough, Practice, Quiz, WhatIf
from sc_widgets.widgets.panel import Panel

FIRST = "01-your-first-challenge"
PACKAGE = Path(sc.__file__).parent


def walk(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from walk(child)


def parts(course, kind):
    return [widget for widget in walk(course) if isinstance(widget, kind)]


def opened(id):
    course = sc.Course()
    course.turn_to(id)
    return course


@pytest.mark.parametrize("id", lessons())
def test_a_lesson_has_every_part_and_no_setting_or_tap_breaks_it(id, tmp_path, monkeypatch):
    monkeypatch.setenv("SC_WIDGETS_DATA", str(tmp_path))
    course, rng = opened(id), random.Random(1)
    prose = "".join(section.children[0].value for section in course.sections)
    for part in ("<blockquote>", "At the table", "What do you rule?", "to try", "rule to keep"):
        assert part in prose
    assert "import " not in prose
    assert "Run All" not in prose
    for demo in parts(course, WhatIf):
        for _ in range(3):
            assert demo.at(*(rng.choice(control.values) for control in demo.controls.values()))
    (story,), (quiz,), (practice,) = (parts(course, k) for k in (Playthrough, Quiz, Practice))
    for _ in range(8):
        story.tap(rng.choice(story.labels))
        assert not story.error
    assert quiz.question.answer == quiz.question.by_hand
    for label in practice.menu.labels:
        practice.menu.tap(label)
        assert label == f"Play {practice.table.game.rules.challenge.name}"
        assert practice.table.game.journal is None
    assert list(tmp_path.iterdir()) == []


def test_a_miss_is_explained_and_the_next_question_differs():
    (quiz,) = parts(opened("02-checks-and-completion"), Quiz)
    question = quiz.question
    quiz.tap("Check", answer="")
    assert quiz.error == "Nothing is typed. Type your answer."
    quiz.tap("Check", answer=question.answer - 3)
    assert "Not quite." in quiz.text
    assert "You left out his Intelligence modifier." in quiz.text
    assert f"= {question.answer} progress" in quiz.text
    quiz.tap("Ask again with new numbers")
    assert quiz.question.text != question.text
    quiz.tap("Check", answer=f" {quiz.question.answer} ")
    assert "1 of 2 right" in quiz.text


def test_a_detour_is_shown_and_must_be_taken_back():
    (story,) = parts(opened(FIRST), Playthrough)
    story.tap("Along the racks: Climb")
    assert "against DC 16: failure" in story.text
    assert "Go on" not in story.labels
    story.tap("The rules behind it")
    assert "A passed check earns one success" in story.text
    story.tap("Dive in: Swim")
    story.tap("Go on")
    assert "Choice 2 of 3" in story.text
    assert "Party successes 1 of 4" in story.text


def test_the_menu_leads_through_the_course_and_closes_what_it_leaves():
    course = sc.Course()
    course.menu.tap("Your first challenge")
    left = parts(course, Quiz)[0]
    course.foot.tap("Next: Checks and completion")
    assert course.value == "02-checks-and-completion"
    assert left.comm is None
    course.menu.tap("All lessons")
    course.menu.tap("Save the reference: Chases")
    assert course.menu.downloaded == ("chase-reference.html", sc.player_reference("chase").encode())


def test_the_dashboard_opens_a_lesson_from_its_address_and_comes_home(tmp_path, monkeypatch):
    monkeypatch.setenv("QUERY_STRING", f"learn={FIRST}")
    dashboard = sc.Dashboard(sc.Store(tmp_path))
    assert dashboard.page.learn == FIRST
    dashboard.top_bar.tap("Home")
    assert dashboard.page.learn == ""
    dashboard.learn.card.tap("Open the lessons")
    assert dashboard.page.learn == FIRST


def test_an_address_with_no_such_lesson_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "learn=05-chase")
    course = sc.Dashboard(sc.Store(tmp_path)).learn.course
    assert "Did you mean '05-chases'?" in course.menu.text


def test_the_lessons_link_opens_nothing_else_until_it_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv("SC_WIDGETS_DATA", str(tmp_path))
    monkeypatch.setenv("SC_WIDGETS_PLOTLY", "plotly.js")
    monkeypatch.setattr("sc_widgets.widgets.entrance._keep_output_in_the_kernel", lambda _: None)
    monkeypatch.setattr("gc.freeze", lambda: None)
    dashboard = sc.Dashboard()
    dashboard.start(sc.load_challenge("living-maze"))
    query = dashboard.host.share.learn_link.partition("?")[2]
    monkeypatch.setenv("QUERY_STRING", f"{query}&game={dashboard.table.game.id}&lab=library")

    def text():
        return " ".join(panel.text for panel in parts(sc.page_for_visitor(), Panel))

    assert "Your first challenge" in text()
    assert "Maze" not in text()
    dashboard.host.seats.replace_links()
    assert text() == "This link no longer works Scan the table's code to join again."


def test_neither_the_dashboard_nor_a_players_page_loads_the_course():
    code = """import sys, sc_widgets as sc
sc.Dashboard(), sc.PlayerTable(sc.new_game("rooftop-pursuit"))
print([name for name in sys.modules if name.startswith(("sc_widgets.course", "markdown_it"))])"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines()[-1] == "[]"


@pytest.mark.parametrize(
    ("file", "working", "broken", "caught_by"),
    [
        ("core/dice.py", "else total >= dc", "else total > dc", "one_check.at(4)"),
        ("widgets/learn/quiz.py", "self._answered += 1", "self._answers += 1", "quiz.rehearse()"),
    ],
    ids=["rule", "widget callback"],
)
def test_nbval_fails_when_something_is_broken(file, working, broken, caught_by, tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "sc_widgets")
    source = (copy / file).read_text(encoding="utf-8")
    assert source.count(working) == 1
    (copy / file).write_text(source.replace(working, broken), encoding="utf-8")
    notebook = shutil.copy(PACKAGE.parent / "notebooks" / f"{FIRST}.ipynb", tmp_path)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-x", "--nbval-lax", "--nbval-current-env", notebook],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == pytest.ExitCode.TESTS_FAILED
    assert caught_by in run.stdout
