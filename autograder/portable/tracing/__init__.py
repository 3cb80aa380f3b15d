"""Records a student's code line by line on one case, so that a page can step through it."""
