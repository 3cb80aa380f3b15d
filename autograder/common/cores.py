"""The number of cores. It is apart from `processes`, which is slow to import."""

import os

CORES = os.cpu_count() or 1
