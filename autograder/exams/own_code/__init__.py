"""A quiz on each student's own code. Its keys come from running that code in the sandbox."""
