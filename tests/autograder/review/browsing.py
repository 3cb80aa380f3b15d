"""Serving a desk to a real browser, and typing in it."""

import threading
from contextlib import contextmanager

from waitress import wasyncore

from autograder.review.server import listen


@contextmanager
def served(app):
    server, address = listen(app)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    yield address
    server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
    thread.join()
    server.task_dispatcher.shutdown()


def keys(page, text):
    """Type with no pause, as a practised marker does, and wait until all of it has been done."""
    for key in text:
        page.keyboard.press({"\n": "Enter", "\t": "Tab", "\x1b": "Escape"}.get(key, key))
    page.wait_for_selector("body:not([aria-busy=true])")
