"""What an importer gives: its result, and all that the GM should check."""

import warnings
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class ImportNote(UserWarning):
    """Something in a file was assumed, left to the GM, or not applied."""


class Reading(NamedTuple, Generic[T]):
    value: T
    notes: tuple[str, ...] = ()

    def aloud(self) -> T:
        """The value, with the notes as one warning, for callers who have no preview."""
        if self.notes:
            warnings.warn(ImportNote("\n".join(self.notes)), stacklevel=3)
        return self.value
