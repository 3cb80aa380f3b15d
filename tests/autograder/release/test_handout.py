from autograder.release.handout import markdown_blocks


def test_code_is_found_however_it_is_fenced_and_holds_no_heading():
    text = "## One\n\n~~~\n## not\n~~~\n\n- item\n\n  ```python title\n  x = 1\n  ```\n\n## Two"
    headings = [text[place] for _, place, _ in markdown_blocks(text, "h2")]
    assert headings == ["## One\n", "## Two"]
    assert [code for *_, code in markdown_blocks(text, "code")] == ["## not\n", "x = 1\n"]
