"""Exam questions that generate, solve, explain, draw and mark themselves."""
