"""How a seat plays, as every network sees it. `styles.py`, one folder up, makes the bytes."""

from mypy_extensions import i64

from rummy_cli.bots.expert.features.rows import UNIT, FeatureRows


def write_style(rows: FeatureRows, style: bytes) -> None:
    """Write how often a seat shows each trait. All are 0 for an equal."""
    rows.amount(style[0], UNIT, "by_rote: it plays by rules of thumb")
    rows.amount(style[1], UNIT, "lays_early: it lays while an opponent can still go rummy")
    rows.amount(style[2], UNIT, "lays_when_safe: it lays even when none can")
    rows.amount(style[3], UNIT, "overlooks: it misses lay-offs, runs and useful discards")
    rows.amount(style[4], UNIT, "careless: it discards at random")
    rows.amount(style[5], UNIT, "stubborn: it lays nothing until it goes out")


def others_mean_style(styles: tuple[bytes, ...], seat: i64) -> bytes:
    """Return the mean of the styles of every seat but this one."""
    others = [style for other, style in enumerate(styles) if other != seat]
    return bytes([sum(traits) // len(others) for traits in zip(*others, strict=True)])
