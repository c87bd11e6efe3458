"""Bytes to text and YAML to data, within limits far above any real file."""

from typing import Any

from bs4.dammit import UnicodeDammit
from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from sc_widgets.core.errors import SkillChallengeError

MAX_BYTES = 500_000
MAX_DEPTH = 40
#: Counted with every alias written out.
MAX_VALUES = 50_000


def decode(content: bytes, source: str) -> str:
    if len(content) > MAX_BYTES:
        raise SkillChallengeError(f"{source} is over {MAX_BYTES // 1000} kB, which is too large.")
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise SkillChallengeError(f"{source} is not a text file. Save it as CSV or YAML.")
    return text


def _check_size(text: str, source: str) -> None:
    """Count as the text is parsed, so that nesting or aliases cannot blow up when it is loaded."""
    values = 0
    sizes: dict[str, tuple[int, int]] = {}
    opened: list[list[Any]] = []  # anchor, values before it, deepest level within it
    for event in YAML(typ="safe", pure=True).parse(text):
        depth = len(opened)
        if isinstance(event, events.CollectionStartEvent):
            opened.append([event.anchor, values, depth + 1])
            sizes[event.anchor] = (MAX_VALUES, 0)  # An alias within its own anchor never ends.
            values += 1
        elif isinstance(event, events.CollectionEndEvent):
            anchor, before, depth = opened.pop()
            sizes[anchor] = (values - before, depth - len(opened))
        elif isinstance(event, events.AliasEvent):
            size, levels = sizes.get(event.anchor, (1, 0))
            values, depth = values + size, depth + levels
        elif isinstance(event, events.ScalarEvent):
            values += 1
        if opened:
            opened[-1][2] = max(opened[-1][2], depth)
        if depth > MAX_DEPTH or values > MAX_VALUES:
            raise SkillChallengeError(
                f"{source}, line {event.start_mark.line + 1}: the file is too large. It may "
                f"hold {MAX_VALUES:,} values, nested {MAX_DEPTH} deep."
            )


def read_yaml(text: str, source: str) -> Any:
    try:
        _check_size(text, source)
        data = YAML(typ="safe", pure=True).load(text)
    except SkillChallengeError:
        raise
    except MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise SkillChallengeError(
            f"{source}{line}: {str(error.problem)[:200]}. Check the indentation (spaces, not "
            "tabs), and put quotes round text that holds a colon."
        ) from None
    except (YAMLError, ValueError, TypeError, KeyError, AssertionError) as error:
        # ruamel.yaml lets these out for a bad date, tag, key or version line.
        raise SkillChallengeError(f"{source} is not valid YAML: {str(error)[:200]}") from None
    if data is None:
        raise SkillChallengeError(f"{source} is empty.")
    return data
