"""Challenges and parties as YAML, and tables as CSV."""

import csv
import re
from collections.abc import Iterable
from inspect import get_annotations
from io import StringIO
from typing import Any

from ruamel.yaml import YAML

from sc_widgets.core.errors import SkillChallengeError, require
from sc_widgets.core.schema import Json, Model

_FIRST = ("name", "rules", "cr", "level", "goal", "setting", "when")
#: What a spreadsheet would take for a formula.
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")


def _keys(model: Model, data: Json) -> Json:
    """What names it comes first, then its own keys, then those that it shares with others."""
    fields = type(model).model_fields
    declared = (name for kind in type(model).__mro__ for name in get_annotations(kind))
    names = (name for name in dict.fromkeys((*_FIRST, *declared)) if name in fields)
    keys = {fields[name].alias or name: name for name in names}
    return {k: _short(getattr(model, name), data[k]) for k, name in keys.items() if k in data}


def _short(value: object, data: Any) -> Any:
    """`data`, with `Climb: average` for `Climb: {difficulty: average}` wherever both read alike."""
    if isinstance(value, dict):
        return {k: _short(own, data[k]) for k, own in zip(data, value.values(), strict=True)}
    if isinstance(value, tuple):
        return [_short(*pair) for pair in zip(value, data, strict=True)]
    if not isinstance(value, Model):
        return data
    full = _keys(value, data)
    if len(full) != 1:
        return full
    (only,) = full.values()
    try:
        return only if value.parse(only) == value else full
    except SkillChallengeError:
        return full


def to_yaml(model: Model) -> str:
    """A challenge or party as YAML that loads back the same, written as a person would."""
    require(model, Model, "Give a challenge or a party, as load_challenge and load_party make")
    yaml = YAML(typ="safe", pure=True)
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.width = 100
    yaml.indent(mapping=2, sequence=4, offset=2)

    def laid_out(representer: Any, data: Json | list[Any]) -> Any:
        # Brackets suit a few short items, and never the whole file.
        brief = data is not top and len(str(data)) < 70
        if isinstance(data, list):
            return representer.represent_sequence("tag:yaml.org,2002:seq", data, brief)
        return representer.represent_mapping("tag:yaml.org,2002:map", data, brief)

    top = _keys(model, model.to_data())
    representer = yaml.representer
    representer.yaml_representers = representer.yaml_representers | {dict: laid_out, list: laid_out}
    written = StringIO()
    yaml.dump(top, written)
    return written.getvalue().replace(" \n", "\n")  # It leaves a space where it folds a line.


def to_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """A table that any spreadsheet opens with its accents whole, and with text never a formula.

    Give numbers as numbers. None is an empty cell.
    """
    written = StringIO()
    # Quotes round all text keep a spreadsheet that splits at semicolons from finding new cells.
    csv.writer(written, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return written.getvalue().encode("utf-8-sig")


def file_name(title: str, suffix: str) -> str:
    """`race-to-the-tomb.md`: a name that every file system takes."""
    return ("-".join(re.findall(r"\w+", title.lower()))[:60] or "untitled") + suffix
