"""The code inside a WebAssembly worker, which is CPython 3.14.

`worker` is imported once, during the build. Each worker starts from a snapshot of that moment.
"""

CANNOT_IMPORT = "It cannot import"  # the build looks for this in what the guest prints
