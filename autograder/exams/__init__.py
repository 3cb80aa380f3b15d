"""Paper exams: drawn from the bank, printed, stored and marked."""
