"""Written by `tests/benchmarks/fit_expert.py`. Run that to change these numbers."""

from typing import Final

STANDING_SLOPE: Final = 0.22
STANDING_OFFSET: Final = 100.0

INSTINCT: Final = {
    "points_holding": 0.227,
    "points_laid": 0.482,
    "points_hurried": -0.201,
    "outs_few": 1.652,
    "outs_four": 0.994,
    "outs_many": 1.054,
    "run_outs": 0.152,
    "shunned_outs": -0.352,
    "guarded_outs": -0.029,
    "out_points": 0.001,
    "cards_with_outs": 0.385,
    "rank_partners": 0.44,
    "suit_partners": 0.031,
    "one_from_run": 0.23,
    "one_from_known": 0.478,
    "feeds_rank": -0.765,
    "feeds_suit": -0.025,
    "open_set": -0.228,
    "open_run": -0.159,
    "rank_shunned": 0.799,
    "suit_shunned": -0.178,
    "lay": -1.165,
    "lay_again": 2.128,
    "lay_against_one": 3.892,
    "lay_against_two": 1.713,
    "lay_against_three": 3.323,
    "lay_against_laid": -1.655,
    "lay_stock": -0.122,
    "lay_stock_ending": 0.545,
    "lay_known": 0.952,
    "lay_loose": 0.193,
    "lay_to_one": -2.024,
    "lay_to_few": -1.24,
    "lay_outs": -0.049,
    "lay_saves": 7.973,
    "lay_forfeits": -4.442,
    "lay_players": -0.851,
}
