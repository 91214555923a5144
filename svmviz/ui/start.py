"""The file that `svmviz open FILE` has started the app on, if any."""

from svmviz.data.reader import Selection, Table
from svmviz.state.scenefile import Scene

scene: Scene | None = None
choice: tuple[Table, Selection] | None = None  # of a table
