"""What a course platform's download and gradebook already say about one student."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PlatformRecord:
    """The blank record is that of a student of whom no platform says anything."""

    source: str = "The platform"  # for messages
    late: bool | None = None  # only Canvas and Gradescope say
    late_source: str = "Canvas"  # whichever of them said it
    has_due_date: bool = False  # known only when the platform calls someone late
    extensions: tuple[str, ...] = ()  # the student's own deadlines, as they are written
    draft: bool = False
    locked: bool = False
    grade: str = ""  # what the gradebook holds now, such as "17.5" or "EX"
    points: float | None = None  # that grade, if it is a number
    maximum: float | None = None  # of the gradebook's column
    maximum_remedy: str = ""  # how to supply the maximum, if it is needed and unknown
    last_modified: str = ""  # when the grade last changed, as Moodle writes it


NO_RECORD = PlatformRecord()
