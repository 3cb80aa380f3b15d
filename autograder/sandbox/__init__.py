"""Runs jobs in confined workers. See docs/security.md."""
