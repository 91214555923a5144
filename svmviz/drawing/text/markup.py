"""A formula as the page gets it. Python sends only LaTeX, which KaTeX sets in the browser."""

from html import escape


def formula(latex: str, display: bool = False) -> str:
    """The element that `web/formulas/element.js` defines."""
    return f'<sv-tex data-latex="{escape(latex)}"{" data-display" if display else ""}></sv-tex>'
