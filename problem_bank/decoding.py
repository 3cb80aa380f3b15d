"""Turns a file's bytes into text, for every file that a person may have saved."""

import codecs
import logging
from typing import NamedTuple

# The library logs that it replaced characters even when a file is only empty.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Decoded(NamedTuple):
    text: str
    guess: str  # the encoding, if the file neither declares one nor is Unicode; otherwise ""


def decode(content: bytes, declared: str = "") -> Decoded:
    """Read bytes by their `declared` encoding or byte-order mark, as UTF-8, or else by a guess."""
    from bs4 import UnicodeDammit  # slow to import

    if content == codecs.BOM_UTF16_LE:  # PowerShell's empty file, too short for the library
        return Decoded("", "")
    definite = [declared] if declared else []
    read = UnicodeDammit(content, definite, user_encodings=["utf-8", "cp1252"])
    encoding = read.original_encoding or ""
    certain = encoding == declared or encoding.startswith("utf")
    return Decoded(read.unicode_markup or "", "" if certain else encoding)
