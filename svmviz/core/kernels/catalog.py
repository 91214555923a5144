"""The kernels K(x, z), as one table. An entry holds all that the rest of svmviz knows of one.

To add a kernel, add an entry to `KERNELS`. A parameter that it lists becomes a field of `Model`,
a slider, a key of the address and an option of the commands.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from svmviz.core.arrays import Floats, by_bands
from svmviz.core.errors import UserError
from svmviz.core.kernels import gaussian, typed
from svmviz.core.kernels.feature_maps import FeatureMap, Identity, Lift, Monomials, lift
from svmviz.core.kernels.parameters import COEF0, DEGREE, GAMMA, KernelChoice, Parameter
from svmviz.core.kernels.rational_quadratic import SHAPE, rq, rq_minus_one
from svmviz.core.linear_algebra import cholesky

# Not in the table, because it has no formula: the caller brings the kernel values.
PRECOMPUTED = "precomputed"

# Kernel values are summed and multiplied by α, which needs room below the largest double.
LARGEST_VALUE = 1e250

GramFunction = Callable[[KernelChoice, Floats, Floats], Floats]
RoughSum = Callable[[KernelChoice, Floats, Floats, Floats, float], tuple[Floats, Floats]]


@dataclass(frozen=True)
class InSklearn:
    """How a script gives a kernel to `SVC`: by `name`, or else by `gram`.

    The expressions are Python source, and may use `np`.
    """

    name: str = ""  # one of SVC's own kernels
    features: str = ""  # an expression in X, to which that kernel is applied
    gram: str = ""  # an expression in A, B and the parameters, for the matrix of K(a, b)

    def __post_init__(self) -> None:
        if bool(self.name) == bool(self.gram):
            raise UserError("A kernel needs exactly one of a name in SVC and a gram expression.")


@dataclass(frozen=True, kw_only=True)
class Kernel:
    formula: str  # K(x, z), as the help shows it
    names: str = ""  # others that it goes by, for the search
    values: GramFunction  # (model, A, B) → the matrix of K(a, b)
    psd: bool | Callable[[KernelChoice], bool]  # whether it is positive semi-definite on all data
    sklearn: InSklearn | Callable[[KernelChoice], InSklearn]
    # What K reads of the model, by name: `model.gamma` needs the entry "gamma".
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    text: str = ""  # the field of the model that holds a formula of the user's own
    features: type[FeatureMap] | None = None  # φ, if it can be written out
    definite: bool = False  # whether the φ of distinct points are independent, and so separable
    # If K is a bump around z that falls to 0: the distance at which it has fallen by a factor e.
    bump_width: Callable[[KernelChoice], float] | None = None

    # Optional shortcuts. The sums are Σ weight × `shifted_gram`, and `gaussian` has all three.
    shifted: GramFunction | None = None  # K minus a constant, where that keeps more digits
    grid_sum: Callable[[KernelChoice, Floats, Floats, Floats, Floats], Floats] | None = None
    rough_sum: RoughSum | None = None

    @property
    def linear(self) -> bool:
        """Whether φ(x) = x, so that w and the margin can be drawn among the data."""
        return self.features is Identity

    @property
    def lifts(self) -> bool:
        """Whether f is a plane over (x, ‖x‖²), so that a 2D boundary is a line or a circle."""
        return self.features in (Identity, Lift)


KERNELS = {
    "linear": Kernel(
        formula="x·z",
        values=lambda model, A, B: A @ B.T,
        psd=True,
        sklearn=InSklearn("linear"),
        features=Identity,
    ),
    "lift": Kernel(
        formula="x·z + ‖x‖²‖z‖²",
        values=lambda model, A, B: lift(A) @ lift(B).T,
        psd=True,
        sklearn=InSklearn("linear", features="np.column_stack([X, (X**2).sum(axis=1)])"),
        features=Lift,
    ),
    "poly": Kernel(
        formula="(γ x·z + coef0)^degree",
        names="polynomial quadratic cubic",
        values=lambda model, A, B: (model.gamma * (A @ B.T) + model.coef0) ** model.degree,
        psd=lambda model: model.coef0 >= 0,
        sklearn=InSklearn("poly"),
        parameters={
            "gamma": GAMMA.between(0.01, 10),
            "degree": DEGREE,
            "coef0": COEF0.between(0, 5),
        },
        features=Monomials,
    ),
    "rbf": Kernel(
        formula="exp(−γ‖x − z‖²)",
        names="Gaussian radial basis function sigma",
        values=gaussian.values,
        psd=True,
        sklearn=InSklearn("rbf"),
        parameters={"gamma": GAMMA},
        definite=True,
        bump_width=lambda model: model.gamma**-0.5,
        shifted=gaussian.minus_one,
        grid_sum=gaussian.grid_sum,
        rough_sum=gaussian.rough_sum,
    ),
    "rq": Kernel(
        formula="(1 + γ‖x − z‖²/shape)^(−shape)",
        names="rational quadratic",
        values=rq,
        psd=True,
        sklearn=InSklearn(gram="(1 + gamma * ((A[:, None] - B) ** 2).sum(2) / shape) ** -shape"),
        parameters={"gamma": GAMMA, "shape": SHAPE},
        definite=True,
        bump_width=lambda model: model.gamma**-0.5,  # of its peak; the tails are longer
        shifted=rq_minus_one,
    ),
    "sigmoid": Kernel(
        formula="tanh(γ x·z + coef0)",
        names="tanh",
        values=lambda model, A, B: np.tanh(model.gamma * (A @ B.T) + model.coef0),
        psd=False,
        sklearn=InSklearn("sigmoid"),
        parameters={"gamma": GAMMA, "coef0": COEF0},
    ),
    "phi": Kernel(
        formula="φ(x)·φ(z), for a φ that you type",
        names="own custom feature map",
        values=lambda model, A, B: typed.phi(model, A) @ typed.phi(model, B).T,
        psd=True,
        sklearn=lambda model: InSklearn("linear", features=typed.phi_source(model)),
        text="phi",
        features=typed.TypedMap,
    ),
    "formula": Kernel(
        formula="a formula that you type",
        names="own custom",
        values=typed.kernel_values,
        psd=False,  # but the Gram matrix of the points may be
        sklearn=lambda model: InSklearn(gram=typed.kernel_source(model)),
        text="formula",
    ),
}

# Every kernel's parameters. Of one that several share, this has the widest slider.
PARAMETERS = {"gamma": GAMMA, "degree": DEGREE, "coef0": COEF0}
for _kernel in KERNELS.values():
    PARAMETERS |= {
        name: each for name, each in _kernel.parameters.items() if name not in PARAMETERS
    }

# A point is its row of kernel values. Only `is_psd_matrix` can tell whether they are a true kernel.
_PRECOMPUTED = Kernel(
    formula="given", values=lambda model, A, B: A, psd=False, sklearn=InSklearn(PRECOMPUTED)
)


def kernel_of(model: KernelChoice) -> Kernel:
    return _PRECOMPUTED if model.kernel == PRECOMPUTED else KERNELS[model.kernel]


def in_sklearn(model: KernelChoice) -> InSklearn:
    spelling = kernel_of(model).sklearn
    return spelling(model) if callable(spelling) else spelling


def kernel_key(model: KernelChoice) -> tuple[object, ...]:
    """All that decides the kernel's values."""
    text = kernel_of(model).text
    return (model.kernel, *parameter_values(model).values(), text and getattr(model, text))


def parameter_values(model: KernelChoice) -> dict[str, float]:
    """The parameters that the model's kernel reads."""
    return {name: getattr(model, name) for name in kernel_of(model).parameters}


def gram(model: KernelChoice, A: Floats, B: Floats) -> Floats:
    """K(a, b) for each row a of A and each row b of B."""
    return _matrix(kernel_of(model).values, model, np.asarray(A, float), np.asarray(B, float))


def shifted_gram(model: KernelChoice, A: Floats, B: Floats) -> Floats:
    """K minus a constant, which changes only b because Σ α s is fixed."""
    shifted = kernel_of(model).shifted
    return _matrix(shifted, model, A, B) if shifted else gram(model, A, B)


def _matrix(values: GramFunction, model: KernelChoice, A: Floats, B: Floats) -> Floats:
    if model.kernel == PRECOMPUTED:
        return A
    return by_bands(len(A), len(B), lambda rows: values(model, A[rows], B))


def is_psd(model: KernelChoice) -> bool:
    """Whether the kernel's formula is positive semi-definite on all data."""
    psd = kernel_of(model).psd
    return bool(psd(model) if callable(psd) else psd)


def is_psd_on(model: KernelChoice, K: Floats) -> bool:
    """The same where that is known, and otherwise whether this Gram matrix is."""
    return is_psd_matrix(K) if model.kernel in (PRECOMPUTED, "formula") else is_psd(model)


def feature_map(model: KernelChoice) -> type[FeatureMap] | None:
    """φ, if it can be written out. With these parameters it may not exist."""
    return kernel_of(model).features if is_psd(model) else None


def is_psd_matrix(K: Floats, rounding: float = 0.0) -> bool:
    """Whether a symmetric matrix has no negative eigenvalue beyond rounding."""
    padded = K.copy()
    padded.flat[:: len(K) + 1] += (
        rounding + 1e-13 * np.abs(K.diagonal()).sum() + np.finfo(float).tiny
    )
    try:
        cholesky(padded)
    except np.linalg.LinAlgError:
        return False
    return True


def largest_value(values: Floats) -> float:
    """The largest magnitude among kernel values, which must not have overflowed."""
    largest = float(max(values.max(), -values.min()))
    if not largest < LARGEST_VALUE:
        raise UserError(
            "The kernel overflows on these points: standardise them, or lower gamma or the degree."
        )
    return largest
