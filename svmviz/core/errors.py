"""What the core raises when a problem has no answer."""


class NotSeparableError(ValueError):
    """No hard margin exists. The message is a sentence that names the cause."""


class UndecidedError(ValueError):
    """A hard margin may or may not exist: the solver that decides it has failed."""
