"""Written by `tests/benchmarks/fit_expert.py`. Run that to change these numbers."""

from typing import Final

STANDING_SLOPE: Final = 0.22
STANDING_OFFSET: Final = 100.0

INSTINCT: Final = {
    "points_holding": 0.305,
    "points_laid": 0.791,
    "points_hurried": -0.338,
    "outs_few": 2.27,
    "outs_four": 1.323,
    "outs_many": 1.26,
    "run_outs": 0.229,
    "shunned_outs": -0.166,
    "guarded_outs": -0.342,
    "out_points": -0.009,
    "cards_with_outs": 0.531,
    "rank_partners": 0.426,
    "suit_partners": -0.116,
    "one_from_run": 0.115,
    "one_from_known": 0.479,
    "feeds_rank": -1.756,
    "feeds_suit": -0.727,
    "open_set": -0.65,
    "open_run": -0.283,
    "rank_shunned": 1.142,
    "suit_shunned": 0.103,
    "lay": -2.018,
    "lay_again": 4.203,
    "lay_against_one": 5.834,
    "lay_against_two": 2.124,
    "lay_against_three": 6.32,
    "lay_against_laid": -1.648,
    "lay_stock": -0.227,
    "lay_stock_ending": 0.714,
    "lay_known": 1.28,
    "lay_loose": 0.454,
    "lay_to_one": -2.963,
    "lay_to_few": -1.532,
    "lay_outs": -0.146,
    "lay_saves": 12.11,
    "lay_forfeits": -4.618,
    "lay_players": -1.769,
}
