"""Makes an MDP's figure follow a student's code, as they step through it."""

from autograder.portable.attempt import Record
from autograder.portable.tracing.steps import Calls, View, Watcher

from .harness import Case


def watcher(case: Case, record: Record) -> Watcher | None:
    if not isinstance(case, dict):
        return None
    ids = {state: str(number) for number, state in enumerate(case["table"])}

    def view(calls: Calls) -> View:
        states = [call[name] for call in calls for name in ("state", "s") if name in call]
        return View({ids[state]: "active" for state in states[:1]}, {}, {})

    return view
