"""Parts that several lessons' scenes are composed from."""

from collections.abc import Callable
from functools import wraps

from svmviz.core.solution import Solution
from svmviz.scene.marks import Scene
from svmviz.scene.narration import explain_failure, warning
from svmviz.scene.plane import plane_panel
from svmviz.scene.situation import Situation


def needs_boundary(compose: Callable[[Situation, Solution], Scene]) -> Callable[[Situation], Scene]:
    """Compose only when there is a certified fit with w ≠ 0; else show the points and say why."""

    @wraps(compose)
    def guarded(now: Situation) -> Scene:
        outcome = now.outcome
        if isinstance(outcome, Solution) and outcome.certified and not outcome.flat:
            return compose(now, outcome)
        reason = warning(outcome) if isinstance(outcome, Solution) else explain_failure(outcome)[0]
        return Scene(plane_panel(now), sentence=reason)

    return guarded
