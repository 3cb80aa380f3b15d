"""Every algorithm of the course, once, and the problems that students are given."""
