import pytest

from problem_bank.site import write_site
from tests.problem_bank.site.browsing import BANK, sets_of


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """A site with one problem of every kind at every level, and the named ones."""
    out = tmp_path_factory.mktemp("site")
    write_site((found for name in BANK.names() for found in sets_of(name)), out, "Practice")
    return out


@pytest.fixture(scope="session")
def site(site_folder):
    return (site_folder / "index.html").as_uri()
