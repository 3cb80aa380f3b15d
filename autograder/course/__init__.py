"""What an instructor wrote: the course folder, its assignments, and its choices about them."""
