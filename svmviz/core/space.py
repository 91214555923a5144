"""What the solver needs from the training points' feature space, however that is held."""

from abc import ABC, abstractmethod

from svmviz.core.arrays import Floats, Ints
from svmviz.core.certificate import Candidate
from svmviz.core.decision import Decision


class FeatureSpace(ABC):
    size: float  # the largest magnitude of an inner product between the points
    max_working: int  # the most points in one quadratic program

    @property
    @abstractmethod
    def nbytes(self) -> int: ...

    @abstractmethod
    def move(self, X: Floats, rows: Ints) -> None:
        """Take up a new X, which differs from the last only in these rows."""

    @abstractmethod
    def guess(self, y: Floats, bounds: Floats) -> tuple[Floats, Floats] | None:
        """A rough α and its y·f − 1, or None if it is as quick to optimise all points."""

    @abstractmethod
    def prefers_cold_start(self, alpha: Floats, bounds: Floats) -> bool:
        """Whether starting afresh is quicker than starting from the answer for a distant C."""

    @abstractmethod
    def optimise(
        self, y: Floats, alpha: Floats, bounds: Floats, working: Ints, expected: Floats
    ) -> tuple[Floats, Floats, Floats | None]:
        """Solve for the working points while the others keep their α. The bounds are finite.

        `expected` is an estimate of every y·f − 1, for scaling.
        Returns the working points' α and y·f − 1, and w if it is an unknown of its own.
        """

    @abstractmethod
    def solve_kkt(self, y: Floats, alpha: Floats, free: Ints) -> tuple[Floats, Floats | None]:
        """α and w such that the free points have y·f = 1 and Σ α y = 0, ignoring the bounds."""

    @abstractmethod
    def candidate(self, y: Floats, alpha: Floats, w: Floats | None = None) -> Candidate: ...

    @abstractmethod
    def cost(self, count: int) -> float:
        """Roughly the multiplications in one factorisation for so many points."""

    @abstractmethod
    def w_is_zero(self, candidate: Candidate) -> bool:
        """Whether Σ α y φ is no larger than the rounding error of its terms."""

    @abstractmethod
    def decision(self, y: Floats, candidate: Candidate, b: float) -> Decision: ...
