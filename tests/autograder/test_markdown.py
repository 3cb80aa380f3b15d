from autograder.markdown import blocks


def test_code_is_found_however_it_is_fenced_and_holds_no_heading():
    text = "## One\n\n~~~\n## not\n~~~\n\n- item\n\n  ```python title\n  x = 1\n  ```\n\n## Two"
    assert [text[place].strip() for _, place, _ in blocks(text, "h2")] == ["## One", "## Two"]
    assert [code for *_, code in blocks(text, "code")] == ["## not\n", "x = 1\n"]
