from tests.autograder.course.helpers import course, week

__all__ = ["course", "week"]
