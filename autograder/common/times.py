"""Dates and times as staff type them."""

import warnings
from datetime import UTC, datetime, tzinfo
from functools import partial

from dateutil import parser, tz

_EXAMPLE = "write it like 2027-02-03 23:59"
_YEARS = range(1900, 3000)  # far enough from Python's own limits to add days and change zones
_LAST_MINUTE = datetime(2000, 1, 1, 23, 59)
_OTHER_DEFAULT = datetime(2004, 3, 2, 23, 59)


def read_time(text: str, zone: tzinfo | None, day_first: bool | None = None) -> datetime:
    """Read a time, in `zone` unless it gives an offset. A date alone means its last minute.

    Raises ValueError, with the cause, for text that could mean more than one moment.
    """
    year_first = text[:4].isdigit()
    parse = partial(_parse, text, dayfirst=bool(day_first) and not year_first)
    moment = parse(_LAST_MINUTE)
    if moment != parse(_OTHER_DEFAULT):
        raise ValueError(f"{text!r} is not a whole date; {_EXAMPLE}")
    if not year_first:
        if str(moment.year) not in text:
            raise ValueError(f"{text!r} does not give the year in full; {_EXAMPLE}")
        if day_first is None and moment != parse(_LAST_MINUTE, dayfirst=True):
            raise ValueError(
                f"{text!r} could have the day or the month first; {_EXAMPLE}, "
                "or set `day_first` to true or false in policy.toml"
            )
    if moment.hour == parse(_LAST_MINUTE.replace(hour=0)).hour:  # it gives a time
        moment = parse(datetime(2000, 1, 1))  # so that "5pm" is not 17:59
    if moment.tzinfo:
        return moment
    if zone is None:
        raise ValueError(f"{text!r} has no time zone; set `timezone` in policy.toml")
    moment = moment.replace(tzinfo=zone)
    if not tz.datetime_exists(moment) or tz.datetime_ambiguous(moment):
        raise ValueError(f"{text!r} falls where the clocks change; add its offset, such as -05:00")
    return moment


def _parse(text: str, default: datetime, dayfirst: bool) -> datetime:
    def named_zone(name: str | None, offset: int | None) -> tzinfo | None:
        # "EST" and "IST" each name several zones, and "UTC+2" is read with either sign.
        if name in ("UTC", "GMT", "Z") and not offset:
            return UTC
        if name or ("UTC" in text.upper() or "GMT" in text.upper()):
            raise ValueError(name)
        return None if offset is None else tz.tzoffset(None, offset)

    try:
        with warnings.catch_warnings(action="error"):
            moment = parser.parse(text, default=default, dayfirst=dayfirst, tzinfos=named_zone)
        if moment.astimezone(UTC).year not in _YEARS:
            raise ValueError(moment.year)
    except (ValueError, ArithmeticError, Warning) as error:
        raise ValueError(
            f"{text!r} is not a date; {_EXAMPLE}, with any zone as an offset such as -05:00"
        ) from error
    return moment


def shown(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%d %H:%M %Z").strip()
