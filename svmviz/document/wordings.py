"""The labels, formulas and help of the controls that name a term of the notation."""

from typing import Any

from svmviz.document.notation import Notation

SQUARED = {"hinge": ("squared",), "task": ("classify",)}


def penalty(terms: Notation) -> dict[str, Any]:
    norm = terms.norm_name
    help = f"It is the penalty on slack in {norm} + C Σξ"
    if terms.mean:
        help = f"It is the weight of {norm}, beside the mean loss of the n points"
    elif not terms.penalty.unit:
        help = (
            f"Some texts write λ for this same number. {help}, as in scikit-learn and libsvm. But "
            "the λ of The Elements of Statistical Learning is 1/C, and ISLR's C is a budget for Σξ"
        )
    formula = "minimise mean {0} + {{}} · {1}" if terms.mean else "minimise {1} + {{}} · Σ{0}"
    plain, squared = (formula.format(slack, norm) for slack in ("ξ", "ξ²"))
    return {
        "help": f"{help}.",
        "formula": plain,
        "variants": ((SQUARED, squared),),
        "formula_at_infinity": f"minimise {norm}, with no slack",
    }


def hard_margin(terms: Notation) -> dict[str, str]:
    return {"help": f"{terms.penalty} = {0 if terms.mean else '∞'}: no point may have any slack."}


def bias(terms: Notation) -> dict[str, str]:
    help = f"Leave it empty for the best {terms.b}. With 0 the boundary has no bias."
    return {"label": f"Fixed {terms.b}", "help": help}
