"""From a submission's files to what the tests give it: one alone, or many on a pool."""
