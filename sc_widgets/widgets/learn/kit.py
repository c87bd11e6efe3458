"""What a lesson's notebook imports."""

from sc_widgets.course.guide import Beat, Choice
from sc_widgets.course.questions import Question
from sc_widgets.course.script import attempt, meter, move, play, said, scene, squares
from sc_widgets.widgets.learn.playthrough import Playthrough
from sc_widgets.widgets.learn.practice import Practice
from sc_widgets.widgets.learn.quiz import Quiz
from sc_widgets.widgets.learn.what_if import WhatIf, options, slider

__all__ = [
    "Beat",
    "Choice",
    "Playthrough",
    "Practice",
    "Question",
    "Quiz",
    "WhatIf",
    "attempt",
    "meter",
    "move",
    "options",
    "play",
    "said",
    "scene",
    "slider",
    "squares",
]
