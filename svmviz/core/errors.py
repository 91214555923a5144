"""The errors that users see. Any other exception is a bug, which is logged and never shown."""

from typing import Any, Self

# The terms of a message that a course may write otherwise, as the Python API has them.
TERMS = {"w": "w", "b": "b", "C": "C", "simpler": "lower C, γ or the degree"}


class UserError(ValueError):
    """Something that the user can put right. The message is a sentence that names the cause.

    Code that needs to know more reads the fields or the class, never the message.
    """

    prefix = ""  # what stands before the cause, and may hold a user's words
    template: tuple[str, dict[str, object]] | None = None  # of the cause, with its own values

    def __init__(self, message: str, *, row: int | None = None) -> None:
        super().__init__(message)
        self.row = row  # the number of the file's row that is at fault

    @classmethod
    def of_terms(cls, template: str, **values: object) -> Self:
        """For a message with fields of `TERMS`. The field `value` is that of C."""
        error = cls(template.format_map(TERMS | values))
        error.template = (template, values)
        return error

    def in_terms(self, **terms: object) -> str:
        """The message, composed with other terms."""
        if not self.template:
            return str(self)
        template, values = self.template
        return self.prefix + template.format_map(values | terms)


class NoFitError(UserError):
    """The input is in order, but there is no SVM to return for it."""

    pair: tuple[Any, Any] | None = None  # of several classes, the two whose machine failed
    cause = ""  # the message without the pair

    def of_pair(self, positive: Any, negative: Any, prefix: str = "") -> Self:
        """The same error, saying which class was fitted against which."""
        cause = self.cause or str(self)
        prefix += f"{positive} against {negative}: "
        error = type(self)(prefix + cause)
        error.prefix, error.template = prefix, self.template
        error.pair, error.cause = (positive, negative), cause
        return error


class NotSeparableError(NoFitError):
    """No hard margin exists."""


class PrecisionError(NoFitError):
    """The optimum could not be found, or written down, accurately enough in double precision."""
