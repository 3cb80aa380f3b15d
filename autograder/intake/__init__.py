"""Reads what students hand in: folders and zips become files of text, within limits."""
