"""The parts of `bench_peers`: one task, and six graders set up to mark it."""
