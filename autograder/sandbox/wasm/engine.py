"""Wasmtime's settings. An image runs only under those that it was compiled with."""

import sys
from pathlib import Path

import wasmtime
from wasmtime import _ffi
from wasmtime.component import Component

STACK_BYTES = 32 * 2**20


def new_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.max_wasm_stack = STACK_BYTES
    # Wasmtime demands that this be the larger, though it is not used, and has no public setter.
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), 2 * STACK_BYTES)
    return wasmtime.Engine(config)


def main() -> None:
    """Compile a component to machine code. The arguments are its file, and that of the image."""
    component, image = sys.argv[1:]
    Path(image).write_bytes(Component.from_file(new_engine(), component).serialize())
