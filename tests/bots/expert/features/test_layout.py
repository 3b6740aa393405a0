"""The names of the networks' inputs."""

import re

import pytest

from rummy_cli.bots.expert.evaluator import WEIGHTS_FOLDER, weights_file
from rummy_cli.bots.expert.features.layout import feature_lists
from rummy_cli.bots.expert.network import load_networks


@pytest.mark.parametrize("is_told", [False, True])
@pytest.mark.parametrize("seats", [2, 6])
def test_every_feature_has_a_name_and_a_line_and_the_weights_fit_them(seats, is_told):
    path = weights_file(WEIGHTS_FOLDER, seats, is_told)
    networks = load_networks(path)
    for name, features in feature_lists(seats).items():
        assert [each for each in features if not re.fullmatch(r"[a-z_]+: \w.+", each)] == []
        assert networks[name].width == len(features)
    assert sum(each.stat().st_size for each in WEIGHTS_FOLDER.iterdir()) < 2_000_000
