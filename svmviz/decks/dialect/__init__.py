"""The Markdown of a deck: CommonMark with Pandoc's and Quarto's additions."""

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from svmviz.decks.dialect import blocks, inlines
from svmviz.decks.limits import MAX_DEPTH


def _parser(**options: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_DEPTH, **options})
    parser.enable(["table", "strikethrough"]).use(footnote_plugin)
    return parser.use(blocks.plugin).use(inlines.plugin)


PARSER = _parser()
# For a whole deck. It finds only the blocks, and leaves each definition where it stands.
OUTLINER = _parser(inline_definitions=True).disable(["inline", "footnote_tail"])
