"""The choices that define an SVM, apart from its data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Model:
    """A kernel, its parameters and the price of slack. `C = math.inf` is the hard margin."""

    kernel: str = "linear"
    C: float = 1.0
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0
    balanced: bool = False  # weigh each class's slack by n / (2 × its size)
