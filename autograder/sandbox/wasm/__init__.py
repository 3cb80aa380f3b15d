"""The sandbox that runs anywhere: a worker is an instance of CPython compiled to WebAssembly.

`launcher` is the judge's side. It starts `host`, a process that makes an instance for each job.
`guest` is the code inside an instance, and `build` puts it there.
"""
