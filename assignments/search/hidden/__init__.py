"""What stays with the staff: cases, keys and faulty variants."""
