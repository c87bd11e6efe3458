"""Pasted text with its lines rejoined, and pieces of it that know which line they came from."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from unicodedata import normalize

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.files import limits

_MINUS = re.compile(r"[\u2012-\u2015](?= ?\d)|(?<= )[\u2012-\u2015]$|[\u2010\u2011\u2212]")
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\([^()\s]{1,300}\)")
#: Markdown's emphasis, headings, quotes and tables.
_DECORATION = re.compile(r"\*+|\||(?<!\w)_+|_+(?!\w)|^[\s>#]+|:?-{3,}:?")
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\ufeff"))
#: Words whose hyphen is their own, even at the end of a line.
_COMPOUND = re.compile(
    r"\b(half|full|trap|long|short|flat|well|non)-|-(like|based)\b", re.IGNORECASE
)
_TAKEN = "\0"
_FLAGS = re.IGNORECASE | re.ASCII


def clean(text: str) -> str:
    """One line or cell with plain letters, single spaces and nothing invisible."""
    return " ".join(normalize("NFKC", text).translate(_UNSEEN).split())


class Paste:
    """`notes` gathers what the GM should check, and `kept` the text that found no other home."""

    def __init__(self, text: str, source: str) -> None:
        limits.limit_count(len(text), limits.MAX_PASTED, "characters of text", source)
        self.source = source
        self.kept: list[str] = []
        self._notes: list[tuple[int, str]] = []
        self._starts: list[int] = []
        self._numbers: list[int] = []
        parts: list[str] = []
        length = 0
        for number, typed in enumerate(text.replace(_TAKEN, "").splitlines(), 1):
            line = _MINUS.sub("-", clean(_DECORATION.sub(" ", _LINK.sub(r"\1", clean(typed)))))
            if not line:
                continue
            if parts and line[0].islower() and re.search(r"[a-z]-\n", parts[-1][-3:]):
                cut = 1 if _COMPOUND.search(parts[-1][-12:-1] + line[:8]) else 2
                parts[-1], length = parts[-1][:-cut], length - cut
            self._starts.append(length)
            self._numbers.append(number)
            parts.append(line + "\n")
            length += len(line) + 1
        self.text = "".join(parts)
        if not parts:
            raise SkillChallengeError(f"{source} is empty.")

    @property
    def whole(self) -> "Piece":
        return Piece(self, 0, len(self.text))

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(f"Line {line}: {note}" for line, note in sorted(dict.fromkeys(self._notes)))

    def line_at(self, offset: int) -> int:
        return self._numbers[max(0, bisect_right(self._starts, offset) - 1)]

    def note(self, offset: int, message: str) -> None:
        self._notes.append((self.line_at(offset), message))


class Piece:
    """A stretch of a paste. What is taken from it is struck out, so that the rest can be kept."""

    def __init__(self, paste: Paste, start: int, end: int, label: str = "") -> None:
        self.paste = paste
        self.start = start
        self.label = label
        #: With its line breaks.
        self.lines = paste.text[start:end]
        self._left = self.lines.replace("\n", " ")

    def __bool__(self) -> bool:
        return bool(re.search(r"[^\W_]", self._left))

    @property
    def text(self) -> str:
        """What is left of it, on one line."""
        return " ".join(self._left.replace(_TAKEN, " ").split()).strip(" ;,:").removeprefix(". ")

    def part(self, start: int, end: int | None = None, label: str = "") -> "Piece":
        end = len(self.lines) if end is None else end
        return Piece(self.paste, self.start + start, self.start + end, label or self.label)

    def group(self, match: re.Match[str], name: int | str = 0) -> "Piece":
        return self.part(*match.span(name))

    @property
    def remainder(self) -> str:
        """What is left, in its place: a match in it can be given to `group`, `copy` or `strike`."""
        return self._left

    def copy(self, start: int = 0, end: int | None = None) -> "Piece":
        """A part as it now stands, from which to take without changing this."""
        copy = self.part(start, end)
        copy._left = self._left[start:end]
        return copy

    def hand_over(self) -> "Piece":
        """All of it, for another to account for."""
        copy = self.copy()
        self.take_text()
        return copy

    def find(self, pattern: str) -> re.Match[str] | None:
        """Patterns match in any letter case."""
        return re.search(pattern, self._left, _FLAGS)

    def find_all(self, pattern: str) -> list[re.Match[str]]:
        return list(re.finditer(pattern, self._left, _FLAGS))

    def strike(self, match: re.Match[str]) -> None:
        start, end = match.span()
        self._left = self._left[:start] + _TAKEN * (end - start) + self._left[end:]

    def take(self, pattern: str) -> re.Match[str] | None:
        match = self.find(pattern)
        if match:
            self.strike(match)
        return match

    def take_all(self, pattern: str) -> list[re.Match[str]]:
        matches = self.find_all(pattern)
        for match in matches:
            self.strike(match)
        return matches

    def take_text(self) -> str:
        text, self._left = self.text, _TAKEN * len(self._left)
        return text

    def note(self, message: str) -> None:
        """Tell the GM of it, at the line where what is left of it starts."""
        first = re.search(r"[^ ;,:.\0]", self._left)
        self.paste.note(self.start + (first.start() if first else 0), message)

    def fault(self, message: str) -> SkillChallengeError:
        line = self.paste.line_at(self.start)
        return SkillChallengeError(f"{self.paste.source}, line {line}: {message}")

    def keep_rest(self) -> None:
        """Hand whatever has not been taken to the GM."""
        self.take_all(r"(?<=\0)[ ,;.]{0,3}\b(?:and|or)\b(?= ?\0)")
        if self:
            label = f"{self.label}: " if self.label else ""
            self.note(f"'{shortened(self.text)}' was not understood here. It is in the GM's notes.")
            self.paste.kept.append(label + self.take_text())

    def split(self, labels: Mapping[str, str]) -> Iterator["Piece"]:
        """What comes before the first label, and then what follows each. Letter case counts."""
        names = list(labels)
        pattern = "|".join(f"(?P<n{place}>{labels[name]})" for place, name in enumerate(names))
        start, label = 0, ""
        for match in re.finditer(pattern.replace(" ", r"\s"), self.lines, re.MULTILINE):
            yield Piece(self.paste, self.start + start, self.start + match.start(), label)
            start, label = match.end(), names[int(str(match.lastgroup)[1:])]
        yield Piece(self.paste, self.start + start, self.start + len(self.lines), label)


class Fields:
    """A block's entries by label. Used in `with`, it keeps all that is left of them at the end."""

    def __init__(self, piece: Piece, labels: Mapping[str, str]) -> None:
        self.pieces = list(piece.split(labels))
        self._none = piece.part(0, 0)
        self._first = {each.label: each for each in reversed(self.pieces)}

    def __getitem__(self, label: str) -> Piece:
        return self._first.get(label, self._none)

    def __contains__(self, label: str) -> bool:
        return label in self._first

    def __enter__(self) -> "Fields":
        return self

    def __exit__(self, *_: object) -> None:
        for piece in self.pieces:
            piece.keep_rest()


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "\u2026"


def label(*spellings: str, then: str = "") -> str:
    """The pattern for a label that `then` must follow. Without that it heads prose.

    A word of a sentence can look like such a label, so it must also start a line or a clause.
    """
    forms = {form for each in spellings for form in (each, each.upper(), each.capitalize())}
    words = "|".join(
        re.escape(form).replace(r"\ ", " ") for form in sorted(forms, key=len, reverse=True)
    )
    if then:
        return rf"\b(?:{words}):?\s(?={then})"
    return rf"(?:^|(?<=[.;)\dA-Z]\s))(?:{words})(?::\s|\.?\s(?=[A-Z\d\"\u201c(]))"
