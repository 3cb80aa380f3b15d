"""For staff only: cases, keys and known mistakes."""
