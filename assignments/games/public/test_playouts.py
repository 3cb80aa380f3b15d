"""Random playouts, flat playouts, and the whole of Monte Carlo tree search."""

from autograder.portable.checks import Failure, Run, brief, check

from .decisions import is_close, is_number, names, require_answer, require_best_move


@check("finishes", on=["plain", "many"])
@check("stops", of="random_playout", on="stops")
@check("manners", of="random_playout", on="odd")
def test_returns_the_utility_at_the_end(run: Run) -> None:
    utilities = run.answer
    seen = [run.case["values"][node] for node in run.record.read]
    for utility in utilities:
        if not is_number(utility) or utility not in seen:
            message = f"It returned {brief(utility)}, not the utility of a leaf that it reached."
            turned = is_number(utility) and -utility in seen
            raise Failure(message, mistake="playout-wrong-side" if turned else None)


@check("uniform", on="many")
def test_moves_are_equally_likely(run: Run) -> None:
    for leaf, (least, most) in run.key.items():
        if not least <= (count := run.answer.count(run.case["values"][leaf])) <= most:
            raise Failure(
                f"{count} of {len(run.answer)} playouts ended at {names(run, [leaf])}. "
                f"With uniformly random moves, {least} to {most} would.",
                mistake="playout-not-uniform",
            )


@check("seeded", on="many")
def test_the_same_seed_gives_the_same_playouts(run: Run) -> None:
    if run.returned and not run.record.again:
        message = "Given `rng` in the same state again, it played differently."
        raise Failure(message, mistake="playout-own-randomness")


def _miscounted(run: Run) -> dict[int, int]:
    """Return the children that got too many playouts or too few. A finished game needs none."""
    made = run.record.playouts if run.returned else {}
    count, kids = run.case["count"], run.case["kids"]
    return {k: n for k, n in made.items() if n > count or (n < count and kids[k] is None)}


def _has_rates(run: Run, rates: dict[int, float]) -> bool:
    given = dict(getattr(run.record, "rates", ()))
    alike = given.keys() == rates.keys() and all(is_close(given[n], rates[n]) for n in rates)
    return type(run.answer) is dict and alike


@check("rates", on="plain")
@check("sides", of="flat_playouts", on="min")
@check("stops", of="flat_playouts", on="stops")
@check("manners", of="flat_playouts", on="odd")
def test_gives_each_win_rate(run: Run) -> None:
    if not _has_rates(run, run.key):
        right = ", ".join(f"{rate:.3g} for {names(run, [n])}" for n, rate in run.key.items())
        raise Failure(
            f"It returned {brief(run.answer)}. "
            + (f"The win rates are {right}." if right else "The game is over, so {} is right."),
            kind=str([f"{r:.6g}" for _, r in getattr(run.record, "rates", ()) if is_number(r)]),
            mistake="flat-wrong-count" if _miscounted(run) else None,
        )


@check("shares", on="shares", unless="rates")
def test_counts_draws_and_large_wins(run: Run) -> None:
    for_max = {child: 1 - rate for child, rate in run.key.items()}
    if run.case["first"] == "MAX" or not _has_rates(run, for_max):  # else another line charges it
        test_gives_each_win_rate(run)


@check("count", on=["plain", "min", "shares"])
def test_makes_the_playouts_asked_for(run: Run) -> None:
    for child, made in _miscounted(run).items():
        message = f"It made {made} playouts from {names(run, [child])}, not {run.case['count']}."
        raise Failure(message, mistake="flat-wrong-count")


@check("wins_now", on="plain")
@check("clear_cut", on="clear-cut")
@check("manners", of="mcts", on="odd")
def test_finds_the_clearly_best_move(run: Run) -> None:
    if run.returned and run.record.playouts and not any(run.record.playouts):
        mistake = "mcts-own-playout" if run.record.move is not None else None
        raise Failure("It never called `playout` after any of the moves.", mistake=mistake)
    require_answer(run)
    require_best_move(run, run.answer, run.key["best"])


def _ignores_c(run: Run) -> str | None:
    """Name the mistake if a very different `c` gave the same playouts, though it had a choice."""
    alike = sorted(run.record.playouts) == sorted(run.record.other_playouts)
    return "mcts-ignores-c" if alike and min(run.record.playouts) else None


@check("explores", on="forced")
def test_shares_its_playouts_by_ucb1(run: Run) -> None:
    require_answer(run)
    moves = zip(run.case["kids"][0], run.record.playouts, run.key["playouts"], strict=True)
    for child, count, (least, most) in moves:
        if not least <= count <= most:
            raise Failure(
                f"It gave the move to {names(run, [child])} {count} playouts. "
                f"UCB1 gives it {least} to {most}.",
                kind=str(sorted(run.record.playouts)),
                mistake=_ignores_c(run),
            )


@check("explores", on="forced")
def test_makes_one_playout_a_round(run: Run) -> None:
    """A search may spend one playout on the root itself, in its first round or before it."""
    require_answer(run)
    below, rounds = sum(run.record.playouts), run.case["iterations"]
    if not below <= rounds <= (made := below + run.record.playouts_at_root):
        message = f"It made {made} playouts, but `iterations` is {rounds}."
        raise Failure(message, mistake="mcts-wrong-count")


@check("explores", on="forced replies", unless="clear_cut")
def test_follows_ucb1_below_the_root(run: Run) -> None:
    require_answer(run)
    kids = run.case["kids"]
    forced = [node for node, below in enumerate(kids) if below is None]
    made = dict(zip(forced, run.record.playouts, strict=True))
    for node, sharings in run.key["replies"].items():
        counts = tuple(made[reply] for reply in kids[node])
        if sum(counts) < len(sharings) and counts not in (right := sharings[sum(counts)]):
            raise Failure(
                f"Below {names(run, [node])}, it gave {names(run, kids[node])} {counts} playouts. "
                f"UCB1 shares that many out as {right[0]}.",
                kind=str(sorted(run.record.playouts)),
                mistake=_ignores_c(run),
            )
