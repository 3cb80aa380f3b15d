"""Results become grades: deadlines, staff's marks, pages and uploads. Start at `run.py`."""
