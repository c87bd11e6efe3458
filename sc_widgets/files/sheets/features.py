"""Feats and class features, named as the rules look for them."""

import re
from collections.abc import Iterable

_DECORATION = re.compile(r"\((?:ex|su|sp)\)|[+-]\d+(?:d\d+)?|\*", re.IGNORECASE)
_IMPLIES = {"improved uncanny dodge": "uncanny dodge"}


def feature_names(printed: Iterable[str]) -> list[str]:
    """`Trapfinding +2 (Ex)` is `trapfinding`."""
    names = [" ".join(_DECORATION.sub("", name[:100]).lower().split()) for name in printed]
    names += [_IMPLIES[name] for name in names if name in _IMPLIES]
    return [name for name in dict.fromkeys(names) if re.search(r"[^\W_]", name)]
