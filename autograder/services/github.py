"""Requests to GitHub's API, within its rate limits: one at a time, and none while it says wait."""

import sys
import threading
import time
from email.message import Message
from http import HTTPStatus
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from .git import NotFetched

SECONDS = 60
TRIES = 5
FIRST_WAIT = 60  # when GitHub names no time; it doubles with each further try
LONGEST_WAIT = 3700  # GitHub's main limit starts again every hour


class GitHub:
    """A client for GitHub's API, which all the threads of a fetch share."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._stopped = threading.Event()
        self._wait = 0.0  # the seconds that must pass before the next request

    def get(self, request: Request) -> tuple[bytes, Message]:
        """Return the reply's body and headers. After giving up once, send no more requests."""
        with self._turn:
            for attempt in range(TRIES):
                if not self._waited():
                    break
                try:
                    with urlopen(request, timeout=SECONDS) as reply:
                        self._wait = _wait_asked(reply.headers)
                        return reply.read(), reply.headers
                except HTTPError as error:
                    with error:
                        self._wait = _wait_asked(error.headers)
                        if not _is_rate_limit(error):
                            raise
                    self._wait = self._wait or FIRST_WAIT * 2**attempt
            self.stop()
        raise NotFetched(
            "GitHub's rate limit was reached. Fetch again later: the deadline picks the same work "
            "at any time. A token in GH_TOKEN raises the limit."
        )

    def stop(self) -> None:
        """End any wait at once, as Ctrl-C needs."""
        self._stopped.set()

    def _waited(self) -> bool:
        if self._stopped.is_set() or self._wait > LONGEST_WAIT:
            return False
        if seconds := self._wait:
            print(f"Waiting {seconds:.0f} s for GitHub's rate limit.", file=sys.stderr)
            self._wait = 0
            return self._sleep(seconds)
        return True

    def _sleep(self, seconds: float) -> bool:
        return not self._stopped.wait(seconds)


def _wait_asked(headers: Message) -> float:
    """Return the seconds that a reply's headers ask for, or 0."""
    after, reset = headers.get("retry-after", ""), headers.get("x-ratelimit-reset", "")
    waits = [max(1.0, float(after))] if after.isdecimal() else []
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        waits.append(max(0, int(reset) - time.time()) + 1)
    return max(waits, default=0)


def _is_rate_limit(error: HTTPError) -> bool:
    """Return whether waiting will help. GitHub also answers 403 if a token lacks a permission."""
    if error.code == HTTPStatus.FORBIDDEN:
        return bool(_wait_asked(error.headers)) or b"rate limit" in error.read().lower()
    return error.code == HTTPStatus.TOO_MANY_REQUESTS
