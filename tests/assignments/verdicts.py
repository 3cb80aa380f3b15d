"""Helpers for tests that hand in a solution and look at its marks."""


def edited(source, *changes):
    """`source` with each text in `changes` replaced by the next. Each must be there."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def losses(result):
    """Each failed rubric line, with its mistake's slug or None."""
    return {
        line.name: line.mistake and line.mistake.slug
        for line in result.lines
        if line.status == "failed"
    }
