"""Markdown with LaTeX mathematics and images, in which instructors write their own questions."""
