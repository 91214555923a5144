"""A kernel gives the inner product of two points' features without computing the features."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.arrays import Floats
from svmviz.core.errors import UserError
from svmviz.core.kernels.catalog import gram
from svmviz.core.model import Model
from svmviz.data.dataset import Dataset
from svmviz.document.controls import DEGREE, Handle, Select
from svmviz.document.settings import Settings
from svmviz.drawing.context import FrameContext
from svmviz.drawing.marks import (
    Area,
    Frame,
    Heatmap,
    Mark,
    Panel,
    Path,
    Points,
    Readout,
    arrows,
    label,
)
from svmviz.drawing.marks.boxes import around, rectangle
from svmviz.drawing.plane.model import model_panel
from svmviz.drawing.plane.points import SIDES, binary_tooltips, drawn_f
from svmviz.drawing.text.numbers import color, number, tex
from svmviz.lessons.kit.composing import framed, judged, signed, trouble
from svmviz.lessons.kit.lesson import Change, Lesson
from svmviz.lessons.kit.writing import challenge, derivation, idea, sets

WINDOW = np.array([[-2.3, -2.3], [2.3, 2.3]])
NAMES = {"poly": "Polynomial", "rbf": "RBF", "sigmoid": "False (tanh)"}
CHARTS = {"sum": "⟨φ, φ⟩", "cost": "Cost", "gram": "Gram matrix", "eigen": "Eigenvalues"}
PIXELS = 64
GOAL = -0.05
DECIMALS = 9  # or the last bit could round two equal numbers apart


def points() -> Dataset:
    negative = [(-1.9, 0.3), (-1.4, 1.5), (0.0, 2.0), (1.9, -0.6), (0.8, -1.8), (-1.3, -1.6)]
    positive = [(-0.9, 0.1), (-0.5, 0.7), (-0.5, -0.6), (-0.2, -0.1), (0.1, -0.8), (0.6, -0.4)]
    return Dataset.of(negative, positive)


def _powers(degree: int) -> list[tuple[int, int]]:
    return [(total - k, k) for total in range(degree + 1) for k in range(total + 1)]


def features(kernel: str, degree: int, x: Floats) -> Floats:
    """φ(x) for (x·z + 1)^degree, or the features of exp(−‖x − z‖²) up to that degree."""

    def squared_weight(i: int, j: int) -> float:
        if kernel == "poly":
            return math.comb(degree, i + j) * math.comb(i + j, i)
        return math.exp(-2 * x @ x) * 2 ** (i + j) / (math.factorial(i) * math.factorial(j))

    return np.array(
        [math.sqrt(squared_weight(i, j)) * x[0] ** i * x[1] ** j for i, j in _powers(degree)]
    )


def compose(context: FrameContext) -> Frame:
    context = framed(context, WINDOW)
    model, chart = context.settings.model, context.knobs["chart"]
    if model.kernel not in NAMES or (model.gamma, model.coef0) != (1, 1):
        raise UserError("This lesson has three kernels, each with fixed parameters.")
    pair = np.array([context.knobs["first"], context.knobs["second"]])
    own, false = gram(model, pair, pair), model.kernel == "sigmoid"
    apart = float(own[0, 0] - 2 * own[0, 1] + own[1, 1])
    order = np.argsort(context.data.y, kind="stable")
    K = gram(model, context.data.X[order], context.data.X[order])
    eigenvalues = np.linalg.eigvalsh(K)[::-1]
    eigenvalues[np.abs(eigenvalues) < 1e-12 * np.abs(eigenvalues).max(initial=0)] = 0
    value = round(float(own[0, 1]), DECIMALS)
    formulas, help = [_kernel_formula(model, pair, value)], "K(x, x) − 2K(x, z) + K(z, z)"
    readouts = [Readout("squared distance from φ(x) to φ(z)", number(apart), _alarm(apart), help)]
    if len(K):
        least = eigenvalues[-1]
        readouts.append(Readout("smallest eigenvalue", number(least), _alarm(least)))
    side = None
    if not false:
        products = np.prod([features(model.kernel, model.degree, x) for x in pair], axis=0)
        total = round(float(products.sum()), DECIMALS)
        inner = color("w", r"\langle φ(x), φ(z) \rangle")
        rest = r" + \ldots" if model.kernel == "rbf" else ""
        formulas.append(f"{inner} = {color('w', tex(total, 4))}{rest}")
        readouts.append(Readout("features", f"{len(products)}{' of ∞' if rest else ''}", "w"))
        if chart in ("sum", "cost"):
            side = _sum_chart(model, products, value) if chart == "sum" else _cost_chart(model)
    else:
        terms = f"{tex(own[0, 0])} {signed(-2 * own[0, 1])} {signed(own[1, 1])}"
        formulas.append(rf"\text{{squared distance}} = {terms} = {tex(apart)}")
    if not side and len(K):
        side = _gram_chart(context, K, order) if chart == "gram" else _eigen_chart(eigenvalues)
    frame = Frame(
        model_panel(context, over=_handles(pair)),
        side,
        readouts,
        formulas,
        _sentence(model, chart, pair, apart, eigenvalues)
        if context.solution
        else trouble(context)[0],
        tooltips=binary_tooltips(context),
        f=drawn_f(context),
    )
    return judged(frame, false and apart < GOAL)


def _alarm(value: float) -> str:
    return "alpha" if value < 0 else "ink"


def _handles(pair: Floats) -> list[Mark]:
    marks: list[Mark] = [arrows("own-margin", np.zeros(2), pair)]
    for at, knob, name in zip(pair, ("first", "second"), "xz", strict=True):
        marks += [Points("handle", at[None], knob=knob), label("own", at, f"  {name}", (1, 1))]
    return marks


def _kernel_formula(model: Model, pair: Floats, value: float) -> str:
    x, z = pair
    shifted = f"(1 {signed(float(x @ z))})"
    steps = {
        "poly": rf"(1 + x \cdot z)^{model.degree} = {shifted}^{model.degree}",
        "rbf": rf"\exp(-\|x - z\|^2) = \exp(-{tex((x - z) @ (x - z))})",
        "sigmoid": rf"\tanh(1 + x \cdot z) = \tanh{shifted}",
    }
    return f"{color('own', 'K(x, z)')} = {steps[model.kernel]} = {color('own', tex(value, 4))}"


def _sentence(model: Model, chart: str, pair: Floats, apart: float, eigenvalues: Floats) -> str:
    if model.kernel == "sigmoid":
        if apart < 0:
            return "φ(x) and φ(z) would be a negative squared distance apart. So there is no φ."
        if eigenvalues[-1] < 0:
            return "A negative eigenvalue: there is no φ, no margin, and no proof of an optimum."
        return "These few points do not expose the false kernel. Add some more."
    if chart == "cost":
        size = math.comb(PIXELS + model.degree, PIXELS)
        return f"An 8 × 8 image has {size:,} features up to this degree. K needs {PIXELS} products."
    if chart == "gram":
        return "A row and a column for each point. Green is positive, and red is negative."
    if chart == "eigen":
        return "Move the points as you like: a true kernel never has a negative eigenvalue."
    if model.kernel == "rbf" and _swings(pair):
        return "With x and z so opposed, the sum swings around K. Only high degrees settle it."
    if model.kernel == "rbf":
        return "The sum nears K as the degree rises, but needs all degrees. K is exact at once."
    return "The long way through φ and the short way through K give the same number."


def _swings(pair: Floats) -> bool:
    """Whether some step of the degree's slider takes the RBF kernel's sum further from K."""
    exponent = 2 * float(pair[0] @ pair[1])
    sums = np.cumsum([exponent**k / math.factorial(k) for k in range(int(DEGREE.high) + 1)])
    return bool((np.diff(np.abs(sums[1:] - math.exp(exponent))) > 1e-12).any())


def _bar(style: str, x: float, low: float, high: float) -> Mark:
    return Area(style, rectangle(x - 0.4, x + 0.4, low, high))


def _monomial(powers: tuple[int, int]) -> str:
    parts = (
        f"{name}²" if k == 2 else name for name, k in zip(("x₁", "x₂"), powers, strict=True) if k
    )
    return "".join(parts) or "1"


def _sum_chart(model: Model, products: Floats, value: float) -> Panel:
    """Each feature's product starts where the last one ended."""
    sums, n = np.r_[0, products.cumsum()], len(products)
    marks = [
        _bar("bar" if products[k] >= 0 else "bar-below", k + 1, sums[k], sums[k + 1])
        for k in range(n)
    ]
    marks += [
        Path("own-margin", np.array([[0, value], [n + 1, value]])),
        Points("dot", np.array([[n, sums[-1]]])),
        label("own", (0.4, value), f"K = {number(value, 4)}", (1, 1)),
    ]
    box = np.column_stack([[0.3, n + 0.7], around(np.r_[sums, value][:, None], 0.14)])
    names = [(k + 1, _monomial(powers)) for k, powers in enumerate(_powers(min(model.degree, 2)))]
    ticks = (names if model.degree <= 2 else None, None)
    return Panel(marks, box, ("feature", "running sum of φ(x)·φ(z)"), None, ticks)


def _cost_chart(model: Model) -> Panel:
    """The products in one inner product: one for each feature, or one for each input."""
    degrees = np.arange(1, 7)
    marks: list[Mark] = []
    for inputs, name, style in ((2, "2 inputs", "own-margin"), (PIXELS, "64 pixels", "own")):
        sizes = [math.comb(inputs + degree, inputs) for degree in degrees]
        line = np.column_stack([degrees, np.log10(sizes)])
        here = line[model.degree - 1]
        marks += [
            Path(style, line * [1, 0] + [0, math.log10(inputs)], name=f"K, {name}"),
            Path("w" if inputs > 2 else "w-dashed", line, name=f"φ, {name}"),
            Points("dot", here[None]),
        ]
        side = (-1, 1) if inputs > 2 else (0, -1)
        marks.append(label("w", here, f"{sizes[model.degree - 1]:,}", side))
    decades = [(0, "1"), (2, "100"), (4, "10⁴"), (6, "10⁶"), (8, "10⁸")]
    ticks = ([(int(degree), str(degree)) for degree in degrees], decades)
    return Panel(marks, np.array([[0.6, -0.2], [6.3, 9]]), ("degree", "products"), None, ticks)


def _gram_chart(context: FrameContext, K: Floats, order: np.ndarray) -> Panel:
    """The points stand along two edges of the matrix. A square root brings out small values."""
    n, largest = len(K), float(np.abs(K).max()) or 1.0
    shade = np.sign(K) * np.sqrt(np.abs(K) / largest)
    marks: list[Mark] = [Heatmap("matrix", np.array([[0.0, 0], [n, n]]), shade[::-1])]
    for sign, style in SIDES:
        k = np.flatnonzero(context.data.y[order] == sign)
        left = np.column_stack([np.full(len(k), -0.04 * n), n - k - 0.5])
        size = min(1.3, 30 / n)
        marks += [Points(style, left, size, order[k]), Points(style, n - left[:, ::-1], size)]
    box = n * np.array([[-0.1, -0.02], [1.02, 1.1]])
    return Panel(marks, box, (f"K from {number(K.min())} to {number(K.max())}", ""), 1, ([], []))


def _eigen_chart(values: Floats) -> Panel:
    marks = [_bar("bar" if v >= 0 else "bar-below", k + 1, 0, v) for k, v in enumerate(values)]
    n, least = len(values), values[-1]
    text = label("alpha" if least < 0 else "w", (n, 0), f"smallest: {number(least)}", (-1, 1))
    box = np.column_stack([[0.3, n + 0.7], around(np.r_[values, 0][:, None], 0.1)])
    titles = ("eigenvalues of the Gram matrix, in order", "eigenvalue")
    return Panel([*marks, text], box, titles, None, ([], None))


def _false_kernel(context: FrameContext) -> Change:
    """The student's points stay if they show a negative eigenvalue."""
    K = gram(replace(context.settings.model, kernel="sigmoid"), context.data.X, context.data.X)
    exposed = np.linalg.eigvalsh(K).min(initial=0) < -1e-9
    return Change(None if exposed else points(), {"chart": "eigen"}, {"kernel": "sigmoid"})


def answer(context: FrameContext) -> Change:
    return Change(knobs={"first": [1.9, 1.7], "second": [0.4, 0.3]})


KERNEL = Select("kernel", "Kernel", options=NAMES)
POWER = replace(DEGREE, when={"kernel": ("poly", "rbf")})
IDEAS = (
    idea(
        r"The dual uses the points only through inner products, so after a lift we need just the "
        r"number $\textcolor{w}{\langle\varphi(x), \varphi(z)\rangle}$. A **kernel** "
        r"$\textcolor{own}{K(x, z)}$ is a shortcut to it. **Drag the squares** $x$ and $z$: the "
        r"chart adds up their features' products, and lands on $\textcolor{own}{K}$."
    ),
    idea(
        r"$\textcolor{w}{\varphi}$ maps one point to a list, and $\textcolor{own}{K}$ maps two "
        r"points to one number. Raise the **degree**: the list $\textcolor{w}{\varphi}$ grows, and "
        r"$\textcolor{own}{K}$ stays cheap.",
        POWER,
        setup=sets(chart="cost"),
        views="side",
    ),
    idea(
        "The **RBF** kernel has infinitely many features. Raise the **degree** to add up more of "
        r"them. Only all of them make $\textcolor{own}{K}$, which one exponential gives at once.",
        POWER,
        setup=sets(kernel="rbf"),
        views="side",
    ),
    idea(
        r"The SVM sees only the **Gram matrix**, which holds $\textcolor{own}{K}$ for every pair "
        "of points. **Drag** a point, and its row and its column change.",
        KERNEL,
        POWER,
        setup=sets(chart="gram"),
    ),
    idea(
        "Not every formula is a kernel. The matrix of this **false** one has a negative "
        "**eigenvalue**. That would mean a vector of negative squared length, so no "
        r"$\textcolor{w}{\varphi}$ exists.",
        KERNEL,
        setup=_false_kernel,
        views="side",
    ),
)
CHALLENGE = challenge(
    "Expose the false kernel: drag $x$ and $z$ until their squared distance "
    f"falls below {number(GOAL)}.",
    setup=_false_kernel,
)
DERIVATION = derivation(
    r"Multiply out: $(x\cdot z + 1)^2 = 1 + 2x_1z_1 + 2x_2z_2 + x_1^2z_1^2 + 2x_1x_2z_1z_2 + "
    r"x_2^2z_2^2$. Each term is something of $x$ times the same thing of $z$.",
    r"So it is $\langle\varphi(x), \varphi(z)\rangle$, with $\varphi(x) = (1,\ \sqrt2x_1,\ "
    r"\sqrt2x_2,\ x_1^2,\ \sqrt2x_1x_2,\ x_2^2)$. With $p$ inputs and degree $d$ there are "
    r"$\binom{p + d}{d}$ features, but $K$ is still one inner product and one power.",
    r"The RBF (radial basis function) kernel is "
    r"$e^{-\|x - z\|^2} = e^{-\|x\|^2} e^{-\|z\|^2} \sum_k (2\,x\cdot z)^k/k!$. "
    "The sum never ends, so it has features of every degree.",
    lambda terms: (
        r"Write $K(x_i, x_j)$ for $x_i\cdot x_j$ in the dual, and classify by $f(x) = "
        rf"{terms.tex.factor}\sum\alpha_k y_k K(x_k, x) + {terms.tex.b}$. This is the **kernel "
        rf"trick**: ${terms.tex.w}$ and $\varphi$ are never computed."
    ),
    r"For any numbers $c_k$, $\ \sum\sum c_i c_j K(x_i, x_j) = \|\sum c_k\varphi(x_k)\|^2 \ge 0$. "
    "An eigenvalue is such a sum, so none is negative: the matrix is *positive semi-definite*. "
    r"Conversely, a symmetric $K$ whose Gram matrices are all like that has a $\varphi$.",
    r"With two points and $c = (1, -1)$, the sum is a squared distance: "
    r"$\|\varphi(x) - \varphi(z)\|^2 = K(x, x) - 2K(x, z) + K(z, z)$. The false kernel makes it "
    "negative when $z$ is near the origin, and $x$ far out in the same direction.",
)
LESSON = Lesson(
    name="kernel",
    steps=[*IDEAS, CHALLENGE, *DERIVATION],
    data=points,
    settings=Settings(dataset="empty", kernel="poly", C=10, degree=2, hide=("margins", "support")),
    frame=compose,
    answer=answer,
    unshown=[
        Select("chart", "Chart", "sum", options=CHARTS),
        Handle("first", "x", [1.3, 0.3]),
        Handle("second", "z", [0.5, 1.0]),
    ],
    kept=("first", "second"),
)
