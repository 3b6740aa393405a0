import pytest

from helpers.guests import serving


@pytest.fixture
def server():
    with serving() as server:
        yield server
