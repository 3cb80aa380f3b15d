"""The known mistakes that the bank and the bundled assignments share: their wording and their code.

No kit gets a copy of this package.
"""

from .wording import WORDING


def explained(*slugs: str) -> dict[str, str]:
    """Return what to tell a student who made these mistakes by hand, by slug."""
    return {slug: f"{WORDING[slug].by_hand} {WORDING[slug].rule}" for slug in slugs}


def in_code(slug: str) -> tuple[str, str, str]:
    """Return the slug, the title and the hint with which an assignment lists this mistake."""
    title, _, rule, question = WORDING[slug]
    return slug, title, f"{rule} {question}".strip()
