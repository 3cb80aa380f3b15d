"""Opens the runs of the public tests at the faults that the hidden tests have located."""

from dataclasses import replace

from autograder.common.disk import digest
from autograder.portable.results import QuestionResult
from autograder.portable.tracing.showing import opened_at_fault

from .batch import Batch


def open_at_faults(public: Batch, hidden: Batch) -> None:
    """Only a step's number comes from a repair, and no worker here meets a hidden case."""
    store, grader = public.result_store, public.grader
    for submission in set(public.submissions.values()):
        work, graded = store.work(submission), hidden.result_store.work(submission)
        if not (work and graded and any(map(_has_run, work.questions))):
            continue
        faults = {question.name: question.fault for question in graded.questions}
        if work.located == (located := digest([repr(faults)])):
            continue
        files = store.files(submission)
        code = grader.student_code(grader.matcher.match(files).sources)
        questions = [
            opened_at_fault(public.questions[each.name], code, each, faults.get(each.name))
            if each.name in public.questions
            else each
            for each in work.questions
        ]
        store.record(submission, files, replace(work, questions=questions, located=located))
    store.database.commit()


def _has_run(question: QuestionResult) -> bool:
    return any(line.counterexample and line.counterexample.run for line in question.lines)
