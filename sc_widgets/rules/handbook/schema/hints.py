"""Plain words for the keys that take more than one kind of value."""

from collections.abc import Callable, Sized
from typing import Any

from pydantic import AfterValidator, ValidationError, WrapValidator

from sc_widgets.core.errors import SkillChallengeError


def one_of(forms: str) -> WrapValidator:
    """Name all of a key's `forms` when a bare word or number fits none of them."""

    def validate(value: Any, handler: Callable[[Any], Any]) -> Any:
        try:
            return handler(value)
        except ValidationError:
            if isinstance(value, list | tuple | dict):
                raise  # The fault lies further in, and has its own message.
            raise SkillChallengeError(f"Give {forms}, not '{str(value)[:60]}'.") from None

    return WrapValidator(validate)


def at_least(number: int, what: str) -> AfterValidator:
    def validate(value: Sized) -> Sized:
        if len(value) < number:
            raise SkillChallengeError(f"Give at least {what}.")
        return value

    return AfterValidator(validate)
