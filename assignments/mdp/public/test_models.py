"""The two models. A case is the arguments; its key has what each course of action should cost."""

from math import isclose

from autograder.portable.checks import Failure, Run, brief, check, require_unchanged_arguments

from .journeys import average_cost, offered

WAYS = ["bike", "car", "train"]
CHOICE = ["quit", "stay"]
PLANS = {
    "quit": ["quit"],
    "always stay": ["stay"],
    "stay twice, then quit": [*["stay"] * 2, "quit"],
}


def cost_of(run: Run, course: str) -> float:
    if course in WAYS:
        return average_cost(run, [course])
    return average_cost(run, PLANS[course], CHOICE)


def require_start(run: Run, actions: list[str]) -> None:
    if offered(run, 0) != actions:
        raise Failure(f"The initial state offers {brief(offered(run, 0))}, not {actions}.")


def require_cost(run: Run, course: str, *, either_sign: bool = False) -> None:
    require_start(run, WAYS if course in WAYS else CHOICE)
    yours, right = cost_of(run, course), run.key[course]
    compared = -abs(yours) if either_sign else yours
    if not isclose(compared, right, rel_tol=1e-6, abs_tol=1e-6):
        message = f'In your model, "{course}" costs {yours:.8g} on average, not {right:.8g}.'
        raise Failure(message, kind=f"{abs(yours):.4g}")


@check("bike")
def test_offers_three_ways_and_times_the_bike(run: Run) -> None:
    require_cost(run, "bike")


@check("car")
def test_times_the_car(run: Run) -> None:
    require_cost(run, "car")


@check("train")
def test_times_the_train(run: Run) -> None:
    require_cost(run, "train")


@check("quit")
def test_quitting_ends_the_game(run: Run) -> None:
    require_cost(run, "quit", either_sign=True)


@check("sign")
def test_pay_is_a_negative_cost(run: Run) -> None:
    for course in ("quit", "always stay"):
        try:
            cost = cost_of(run, course) if offered(run, 0) == CHOICE else 0
        except Failure:
            continue  # the rubric line for that plan says why
        if cost > 1e-6:
            message = f'"{course}" costs {cost:.8g}, but pay must be a negative cost.'
            raise Failure(message, mistake="dice-pay-as-cost")


@check("stay")
def test_staying_pays_every_round(run: Run) -> None:
    require_cost(run, "always stay", either_sign=True)


@check("again", unless=["stay", "sign"])
def test_a_later_round_can_be_quit(run: Run) -> None:
    require_cost(run, "stay twice, then quit", either_sign=True)


@check("listed")
def test_lists_every_state(run: Run) -> None:
    if run.answer and run.record.unlisted:
        name = run.record.names[run.record.unlisted[0]]
        raise Failure(f"The state {name} is not in `states`.", mistake="model-state-unlisted")
    if [] in run.answer:
        name = run.record.names[run.answer.index([])]
        raise Failure(f"{name} has no action, and is not a goal.", mistake="model-dead-end")
    require_unchanged_arguments(run)
