from autograder.portable.paper import Drawing


def draw(run, right):
    return Drawing("\n".join(outline(run.case)), [("returns", run.outcome(), right.outcome())])


def outline(tree, label="", indent=""):
    if not isinstance(tree, tuple):
        yield f"{indent}{label}{tree}"
        return
    player, branches = tree
    yield f"{indent}{label}{player}"
    total = sum(weight for weight, _ in branches)
    for action, (weight, subtree) in enumerate(branches):
        label = f"p = {weight}/{total}: " if player == "CHANCE" else f"action {action}: "
        yield from outline(subtree, label, indent + "  ")
