"""Sound files, damaged at random: what the parsers are fuzzed with."""

from hypothesis import strategies as st

SCRAPS = [
    *['"', ",", ";", "\t", "\n", "\r", "\0", "'", "=", "#", "-", ".", ":", "/", " ", "[", "]", "("],
    *["0", "9" * 30, "9" * 5000, "²", "٣", "1e999", "nan", "é", "\ufeff", "|1", "Z", "+99:99"],
    *["0001-01-01", "9999-12-31", "ID", "Team", "Grade", "Points Possible", "Maximum grade"],
]
_INSERTS = st.sampled_from([scrap.encode() for scrap in SCRAPS]) | st.binary(max_size=4)


@st.composite
def damaged(draw, *samples):
    sample = draw(st.sampled_from(samples))
    content = bytearray(sample if isinstance(sample, bytes) else sample.encode())
    for _ in range(draw(st.integers(1, 4))):
        start, insert = draw(st.integers(0, len(content))), draw(_INSERTS)
        content[start : start + draw(st.sampled_from([0, 1, len(insert), 12]))] = insert
    return bytes(content)
