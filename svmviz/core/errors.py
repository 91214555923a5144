"""What the core raises when a problem has no answer."""


class NotSeparableError(ValueError):
    """No hard margin exists. The message is a sentence that names the cause."""
