"""Reads what students hand in."""
