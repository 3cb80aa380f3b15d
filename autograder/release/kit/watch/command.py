"""The command line: it draws the scenes, then saves or serves their page and opens it."""

import contextlib
import sys
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType

from ..contents import RUNTIME_FOLDER, contents
from . import process
from .page import watch_page
from .scene import Scene
from .server import PageServer


def main(arguments: list[str] | None = None) -> None:
    module = process.scenes_module()
    options = _read_options(module, arguments)
    names = [options.scene] if options.scene else list(module.SCENES)
    scenes: dict[str, Scene] = {name: module.SCENES[name] for name in names}
    live = [name for name, scene in scenes.items() if scene.reply]
    if live and options.out:
        sys.exit(f"{live[0]} needs your code running, so it cannot be saved. Name another scene.")
    with contextlib.suppress(KeyboardInterrupt):
        _say("Running your code...")
        with ThreadPoolExecutor() as pool:
            outcomes = list(pool.map(lambda name: process.run(name, "draw", options), scenes))
        for name, outcome in zip(scenes, outcomes, strict=True):
            if "message" in outcome:
                _say(f"{name}: {outcome['message']}")
        page = watch_page(contents().title, list(zip(scenes.values(), outcomes, strict=True)))
        if live:
            _serve(page, live[0], options)
        else:
            _save(page, options)


def _read_options(module: ModuleType, arguments: list[str] | None) -> Namespace:
    parser = ArgumentParser(prog="python watch.py", description=module.__doc__)
    parser.add_argument("scene", nargs="?", choices=list(module.SCENES), help="default: all")
    if hasattr(module, "add_options"):
        module.add_options(parser)
    parser.add_argument("--out", metavar="FILE", help="where to save the page")
    parser.add_argument("--no-open", action="store_true", help="do not open the browser")
    return parser.parse_intermixed_args(arguments)


def _save(page: str, options: Namespace) -> None:
    path = Path(options.out or RUNTIME_FOLDER / "watch.html").resolve()
    if path.suffix.lower() not in (".html", ".htm"):  # or a slip could replace the student's work
        sys.exit("--out needs a name that ends in .html.")
    try:
        path.write_text(page, "utf-8", errors="replace")
    except OSError as error:
        sys.exit(f"The page cannot be saved as {path}: {error.strerror}.")
    _say(f"The page is {path.as_uri()}")
    if not options.no_open:
        webbrowser.open(path.as_uri())


def _serve(page: str, scene: str, options: Namespace) -> None:
    def reply(request: str) -> object:
        return process.run(scene, "reply", Namespace(**vars(options), request=request))

    with PageServer(page, reply) as server:
        _say(f"The page is {server.url}\nPress Ctrl-C here when you have finished.")
        if not options.no_open:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def _say(text: str) -> None:
    print(text.encode("ascii", "backslashreplace").decode(), flush=True)
