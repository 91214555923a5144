"""What Python remembers of one client. Forgetting it costs only time."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from svmviz.data.dataset import Dataset
from svmviz.document.fields import read_object
from svmviz.document.given import Given
from svmviz.document.points import data_from_json, edited
from svmviz.document.settings import Settings
from svmviz.drawing.context import Workspaces

if TYPE_CHECKING:
    from svmviz.protocol.composer import Composer
    from svmviz.protocol.table.upload import Upload

ONE_ROW = {"at", "remove", "X", "y"}


class UnknownPointsError(Exception):
    """A request names points by a hash that this server does not have."""


@dataclass
class Session:
    workspaces: Workspaces = field(default_factory=Workspaces)
    points: Dataset | None = None  # those that the session's requests name by their hash
    given: Given | None = None  # a notebook's own model
    uploads: dict[str, "Upload"] = field(default_factory=dict)  # those in the open form, by key
    # The latest draft, with what it was made from. The rest of its frame comes from the same fit.
    draft: "tuple[object, Composer] | None" = None

    def forget(self) -> None:
        self.workspaces, self.points, self.uploads, self.draft = Workspaces(), None, {}, None

    def given_for(self, settings: Settings, data: Dataset) -> Given | None:
        given = self.given
        if not given or not settings.given or settings.model != given.fit.model:
            return None
        return given if data.digest == given.digest else None

    @property
    def nbytes(self) -> int:
        files = sum(upload.nbytes for upload in self.uploads.values())
        return files + self.workspaces.nbytes + (2 * self.points.X.nbytes if self.points else 0)

    def read(self, value: object) -> Dataset:
        """The points of a request: whole, or as a hash and the edit since.

        They are remembered unless the edit is of one row, which is as short as a hash.
        """
        if not isinstance(value, dict) or "hash" not in value:
            self.points = data_from_json(value)
            return self.points
        given = read_object("data", value, ("hash", "edit"))
        if not self.points or self.points.digest != given["hash"]:
            raise UnknownPointsError
        data = edited(self.points, given.get("edit"))
        if given["edit"].keys() != ONE_ROW or len(given["edit"]["y"]) > 1:
            self.points = data
        return data
