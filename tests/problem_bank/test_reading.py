"""Answers typed at random, and in every usual style."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from problem_bank.errors import Unreadable
from problem_bank.notation import show_number
from problem_bank.reading import read_names, read_number
from tests.problem_bank.proof import SEEDS

fuzz = settings(max_examples=15 * SEEDS)
noise = st.text() | st.text("0123456789 ,./-+=e%½²∞()[]<>:ABnXaor")
vocabularies = st.sampled_from(
    [
        tuple("ABCDEFGHIJKLMNOPQRST"),
        ("n1", "n2", "n11", "n12"),
        ("-1", "1", "2", "12"),
        ("Arad", "Rimnicu Vilcea", "OR", "Iași"),
        ("X=1", "X=-2", "Y=1", "Y=red"),
    ]
)


@fuzz
@given(noise, vocabularies, st.booleans())
def test_any_text_is_read_or_explained(text, options, ordered):
    with suppress(Unreadable):
        assert set(read_names(text, options, ordered=ordered)) <= set(options)
    with suppress(Unreadable):
        number = read_number(text)
        assert read_number(str(number)) == number


@fuzz
@given(
    st.data(),
    vocabularies,
    st.sampled_from([", ", ",", " ", "; ", " -> ", " → ", "\t", " and ", ",\u00a0"]),
    st.sampled_from(["{}", "[{}]", "{{{}}}", "({})", "{}.", '"{}"', "“{}”", " {}, "]),
    st.sampled_from([str, str.lower, str.upper]),
)
def test_a_sequence_reads_the_same_in_any_style(data, options, between, around, case):
    names = data.draw(st.lists(st.sampled_from(options), min_size=1, max_size=6))
    text = case(around.format(between.join(names)))
    assert read_names(text, options, ordered=True) == names


@fuzz
@given(
    st.fractions(-999, 999, max_denominator=100),
    st.sampled_from(["{}", "V(A) = {}", "{} minutes", "≈ {}", "{}."]),
    st.sampled_from([str, show_number, lambda number: show_number(number).replace(".", ",")]),
)
def test_a_number_reads_the_same_in_any_style(number, around, write):
    assert read_number(around.format(write(number)), like=number) == number
