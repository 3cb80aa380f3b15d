"""Runs the public tests on a student's own machine.

It is copied into kits, so it imports only the standard library, pytest and `portable`. It needs
no fork, no signal and no UTF-8 console.
"""
