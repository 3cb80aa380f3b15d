"""Files become results, for one student or a whole class."""
