import os
import re

import pytest

from rummy_cli import RummyError
from rummy_cli.ui.host.credentials import host_key, new_code


def test_codes_are_long_and_new():
    codes = {new_code() for _ in range(1000)}
    assert len(codes) == 1000
    assert all(re.fullmatch(r"[a-z]{4}-\d{4}-[a-z]{4}-\d{4}", code) for code in codes)


def test_the_host_key_is_made_once_and_kept_private(home):
    path = home / "host_key"
    fingerprint = host_key(path).get_fingerprint()
    path.chmod(0o644)
    assert host_key(path).get_fingerprint() == fingerprint and list(home.iterdir()) == [path]
    assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600
    path.write_text("spoilt")
    with pytest.raises(RummyError, match="damaged: delete it"):
        host_key(path)
