"""What staff keep: cases, keys and the known mistakes."""
