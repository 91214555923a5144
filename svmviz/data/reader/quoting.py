"""The user's own text inside a one-line message."""

from collections.abc import Iterable, Mapping


def quoted(text: str, longest: int = 40) -> str:
    """In quotes, cut short, with control characters spelled out."""
    return repr(text if len(text) <= longest else text[: longest - 1] + "…")


def listed(items: Iterable[str], most: int = 12) -> str:
    every = list(items)
    more = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(every[:most]) + more


def counted(classes: Mapping[str, int]) -> str:
    return listed(f"{quoted(name)} ({count:,})" for name, count in classes.items())
