"""Bytes to text and YAML or JSON to data, within the limits."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import plain
from sc_widgets.files import limits
from sc_widgets.files.limits import MAX_DEPTH, MAX_VALUES

T = TypeVar("T")


def decode(content: bytes, source: str, most: int = limits.MAX_TYPED_BYTES) -> str:
    from bs4.dammit import UnicodeDammit  # A player's kernel reads no files.

    limits.limit_size(len(content), most, source)
    if not content.removeprefix(codecs.BOM_UTF8).strip():
        raise SkillChallengeError(f"{source} is empty.")
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise SkillChallengeError(f"{source} is not a text file. Save it as CSV or YAML.")
    return text


def read_json(text: str, source: str) -> Any:
    limits.limit_count(sum(map(text.count, ",[{")), limits.MAX_NODES, "values", source)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise SkillChallengeError(f"{source}, line {error.lineno}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise SkillChallengeError(f"{source} is nested too deep, or has a huge number.") from None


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
        unlike = "tabs or no-break spaces" if "\u00a0" in text else "tabs"
        raise SkillChallengeError(
            f"{source}{line}: {str(error.problem)[:200]}. Check the indentation (spaces, not "
            f"{unlike}), and put quotes round text that holds a colon."
        ) from None
    except (YAMLError, ValueError, TypeError, KeyError, AssertionError) as error:
        # ruamel.yaml lets these out for a bad date, tag, key or version line.
        raise SkillChallengeError(f"{source} is not valid YAML: {str(error)[:200]}") from None
    if data is None:
        raise SkillChallengeError(f"{source} is empty.")
    return data


def parse_yaml(text: str, source: str, parse: Callable[[Any], T]) -> T:
    """What `parse` makes of a YAML file. Its complaint gains the file's name and the line."""
    text = re.sub(r"(?m)^```\w{0,9} ?\r?$", "", text)  # As it comes from a chat or a wiki.
    data = read_yaml(text, source)
    try:
        return parse(data)
    except SkillChallengeError as error:
        line = _line(YAML(typ="safe", pure=True).compose(text), str(error))
        raise SkillChallengeError(f"{source}, line {line}: {error}") from None


def _line(node: Node, message: str) -> int:
    """Follow a message's `obstacles > Pit > type: ...` down the file, to the word it quotes."""
    line: int = node.start_mark.line
    for step in map(plain, message.partition(": ")[0].split(" > ")):
        # A step that a short form leaves out, such as `effects`, matches nothing and is skipped.
        for name, start, child in _children(node):
            if name == step:
                node, line = child, start.start_mark.line
                break
    quoted = re.search(r"'(.+?)'(?!\w)", message)
    found = (n for n in _scalars(node) if quoted and plain(n.value) == plain(quoted[1]))
    return next((int(n.start_mark.line) for n in found), line) + 1


def _children(node: Node) -> Iterator[tuple[str, Node, Node]]:
    """Each name that a child goes by, the node at which it starts, and the child."""
    if isinstance(node, MappingNode):
        yield from ((plain(str(k.value)), k, v) for k, v in node.value if isinstance(k, ScalarNode))
    elif isinstance(node, SequenceNode):
        for number, item in enumerate(node.value, 1):
            yield f"item {number}", item, item
            for key, start, value in _children(item) if isinstance(item, MappingNode) else ():
                named = key == "name" and isinstance(value, ScalarNode)
                yield (plain(value.value), item, item) if named else (key, start, value)


def _scalars(node: Node) -> Iterator[Node]:
    """The words within a node, the nearest first."""
    queue = [node]
    for each in queue:
        if isinstance(each, ScalarNode):
            yield each
        else:
            pairs = each.value if isinstance(each, MappingNode) else [each.value]
            queue += [part for pair in pairs for part in pair]
