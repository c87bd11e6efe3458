"""The lessons, read from the notebooks that ship with the package."""

import ast
import json
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from sc_widgets.core.errors import unknown
from sc_widgets.table import shipped

#: The tag of cells that check a lesson or speak of its code.
NOTEBOOK_ONLY = "notebook-only"


class Lesson(NamedTuple):
    #: The notebook's name, without its suffix.
    id: str
    title: str
    question: str
    minutes: int
    cells: list[dict[str, Any]]

    def run(self) -> Iterator[object]:
        """Each cell of prose as its Markdown, and whatever each cell of code ends on."""
        names: dict[str, Any] = {"__name__": self.id}
        for cell in self.cells:
            source = "".join(cell["source"])
            if NOTEBOOK_ONLY in cell["metadata"].get("tags", ()):
                continue
            if cell["cell_type"] == "markdown":
                yield source
                continue
            code = ast.parse(source)
            last = code.body.pop() if isinstance(code.body[-1], ast.Expr) else None
            exec(compile(code, self.id, "exec"), names)
            if isinstance(last, ast.Expr):
                yield eval(compile(ast.Expression(last.value), self.id, "eval"), names)


@cache
def lessons() -> dict[str, Lesson]:
    """In order. A user's own copies are never read, so nothing that they hold is run."""
    found = {}
    for path in sorted(shipped("notebooks").glob("*.ipynb")):
        notebook = json.loads(path.read_bytes())
        if about := notebook["metadata"].get("lesson"):
            cells = notebook["cells"]
            title = cells[0]["source"][0].removeprefix("# ").strip()
            found[path.stem] = Lesson(path.stem, title, about["question"], about["minutes"], cells)
    return found


def lesson(id: str) -> Lesson:
    if id not in lessons():
        raise unknown("lesson", id, lessons())
    return lessons()[id]
