"""The choices that define an SVM, apart from its data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Model:
    """A kernel, its parameters and the price of slack. `C = math.inf` is the hard margin.

    Each task reads only its own fields.
    """

    kernel: str = "linear"
    C: float = 1.0
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0
    balanced: bool = False  # weigh each class's slack by n / (the number of classes × its size)
    multiclass: str = "ovo"  # one-vs-one, or "ovr" for one-vs-rest
    epsilon: float = 0.1  # the half-width of a regression's tube
    nu: float = 0.1  # for one class: the largest share of points left outside
