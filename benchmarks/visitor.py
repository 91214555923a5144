"""A visitor without a browser, who drags a support vector round a circle over the live route."""

import base64
import json
import math

import numpy as np
from websockets.asyncio.client import connect
from websockets.typing import Origin

import svmviz
from svmviz.data.dataset import Dataset
from svmviz.data.generated import generate
from svmviz.state.points import data_to_json
from svmviz.state.settings import Settings


def socket_to(port: int) -> connect:
    origin = Origin(f"http://127.0.0.1:{port}")
    address = f"ws://127.0.0.1:{port}/svmviz-live"
    return connect(address, origin=origin, max_size=None, compression=None, proxy=None)


class Visitor:
    """Each seed has its own points: moons under the rbf kernel."""

    def __init__(self, seed: int, n: int = 400) -> None:
        self.X, self.y = generate("moons", n, 0.25, seed)
        self.row = int(np.argmax(svmviz.fit(self.X, self.y, kernel="rbf").roles == "margin"))
        data = data_to_json(Dataset(self.X, self.y))
        data["X"][self.row] = "HAND"
        settings = Settings(dataset="moons", noise=0.25, seed=seed, kernel="rbf").to_json()
        view = {"box": [[-2.2, -1.6], [2.2, 1.6]], "size": [435, 378]}
        self._text = json.dumps(
            {"id": "STEP", "ask": "frame", "settings": settings, "data": data, "viewpoint": view}
        )

    def hand(self, step: int) -> list[float]:
        turn = np.array([math.sin(step / 10), 1 - math.cos(step / 10)])
        return list((self.X[self.row] + 0.5 * turn).round(4).tolist())

    def message(self, step: int) -> str:
        return self._text.replace('"STEP"', str(step)).replace('"HAND"', str(self.hand(step)))

    def is_own(self, step: int, text: str | bytes) -> bool:
        """Whether a reply is a certified frame of exactly this visitor's points at this step."""
        reply = json.loads(text)
        if reply["id"] != step or "frame" not in reply:
            return False
        X = self.X.copy()
        X[self.row] = self.hand(step)
        drawn = {mark["style"]: mark["at"]["bdata"] for mark in reply["frame"]["main"]["marks"]}
        return reply["frame"]["readouts"][-1]["value"].endswith("✓") and all(
            base64.b64decode(drawn[style]) == X[self.y == sign].tobytes()
            for sign, style in ((1, "positive"), (-1, "negative"))
        )
