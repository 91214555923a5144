"""A reply as bytes. web/client/wire.js unpacks them, and needs no earlier reply to do so.

The first byte is FRAME or OTHER. The rest is a zlib stream of the JSON's length (four bytes, the
lowest first), the JSON, and the arrays' bytes. In the JSON an array is {dtype, span: [start, end]}.
If the first byte is a small letter, the rest is not compressed.

In a frame, all the coordinates of a panel are one array of dtype "grid": whole numbers of small
steps, column by column, each as its difference from the one before. A mark's `at` is then a range
of its rows.
"""

import json
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.core.arrays import Floats

FRAME, OTHER = b"F", b"R"
COMPRESSION = 5  # zlib's level, for a reply that crosses a network
GAP = -(2**29)  # stands for NaN


@dataclass(frozen=True, eq=False)
class Quantized:
    """Coordinates that need only be right to a small part of this box."""

    at: Floats
    box: Floats
    steps: int  # at least, along each of its sides


def is_frame(reply: bytes) -> bool:
    return reply[:1].upper() == FRAME


def compressed(reply: bytes) -> bytes:
    """All but its first byte, for a network."""
    return zlib.compress(reply[1:], COMPRESSION) if reply[:1].islower() else reply[1:]


def plain(value: object) -> object:
    """A NumPy scalar or a dataclass, as a value that JSON has."""
    return value.item() if isinstance(value, np.generic) else vars(value)


def pack(reply: dict[str, Any], compress: bool = True) -> bytes:
    arrays = bytearray()

    def encode(value: object) -> object:
        if not isinstance(value, np.ndarray | Quantized):
            return plain(value)
        if "figure" in reply and isinstance(value, np.ndarray) and value.dtype.kind == "f":
            value = _rounded(value)
        elif isinstance(value, np.ndarray) and value.dtype == float:  # hovering shows four digits
            value = (np.ascontiguousarray(value).view(np.int64) & -(2**32)).view(float)
        description, content = _grid(value) if isinstance(value, Quantized) else _array(value)
        arrays.extend(content)
        return description | {"span": [len(arrays) - len(content), len(arrays)]}

    text = json.dumps(
        reply, default=encode, allow_nan=False, check_circular=False, separators=(",", ":")
    ).encode()
    kind, text = FRAME if "frame" in reply else OTHER, len(text).to_bytes(4, "little") + text
    if not compress:
        return kind.lower() + text + arrays
    deflater = zlib.compressobj(COMPRESSION)
    parts = [
        kind,
        deflater.compress(text),
        deflater.flush(zlib.Z_BLOCK),  # text and numbers each get a code that suits them
        deflater.compress(arrays),
        deflater.flush(),
    ]
    return b"".join(parts)


def _array(array: NDArray[Any]) -> tuple[dict[str, Any], bytes]:
    if array.dtype == np.int8:
        return {"dtype": "i1"}, _differences(array.ravel()).tobytes()
    if array.dtype.kind in "iu":
        return {"dtype": "i4"}, _planes(array.ravel().astype(np.int32))
    # Column by column, what two marks share is one long repeat.
    table = array.reshape(-1, array.shape[-1]) if array.ndim > 1 and array.size else array.ravel()
    width = table.shape[-1] if table.ndim > 1 else 1
    return {"dtype": "f8", "width": width}, table.T.astype("<f8").tobytes()


def _rounded(array: Floats) -> Floats:
    """To a 16,000th of its range or better, which leaves most of each number's bytes zero."""
    finite = array[np.isfinite(array)]
    if not finite.size or not (spread := np.ptp(finite)):
        return array
    step = np.ldexp(1.0, np.frexp(spread)[1] - 14)
    return np.asarray(np.rint(array / step) * step)


def _grid(grid: Quantized) -> tuple[dict[str, Any], bytes]:
    # Steps that are powers of two stay the same while the box changes, so still points stay still.
    step = np.ldexp(0.5, np.frexp((grid.box[1] - grid.box[0]) / grid.steps)[1])
    origin = np.floor(grid.box[0] / step) * step
    columns = (np.ascontiguousarray(grid.at.T) - origin[:, None]) / step[:, None]
    whole = np.fmax(np.rint(columns.clip(GAP + 1, -GAP - 1)), GAP).astype(np.int32)
    description = {"dtype": "grid", "origin": origin.tolist(), "step": step.tolist()}
    return description, _planes(whole.ravel())


def _differences(values: NDArray[Any]) -> NDArray[Any]:
    found = values.copy()
    found[1:] -= values[:-1]
    return found


def _planes(values: NDArray[np.int32]) -> bytes:
    """Differences with the sign in the lowest bit; all their lowest bytes first, and so on."""
    steps = _differences(values)
    unsigned = ((steps << 1) ^ (steps >> 31)).astype("<i4")
    return unsigned.view(np.uint8).reshape(-1, 4).T.tobytes()
