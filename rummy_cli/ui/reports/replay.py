"""A saved game as text or JSON, alone or beside what the levels would have done."""

from collections.abc import Iterator

from rummy_cli.coach.compare import Comparison
from rummy_cli.engine.bitset import card_name, single_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import play_text
from rummy_cli.engine.round import ALL_SEATS
from rummy_cli.engine.scoring import seat_number
from rummy_cli.notation.house_rules import rules_text
from rummy_cli.sitting.announcements import game_result, restock_news
from rummy_cli.transcript.tags import resigned_seat
from rummy_cli.ui.drawing.narration import score_sheet, tell_turns
from rummy_cli.ui.drawing.styled_text import (
    Line,
    card_words,
    flow,
    grid,
    paragraphs,
    shortened,
    words,
)


def replay_json(file: str, game: GameState) -> dict[str, object]:
    """Return what `replay --json` prints for one game."""
    return {
        "file": file,
        "players": [{"name": name, "kind": kind.text} for name, kind in game.players],
        "rules": rules_text(game.rules),
        "rounds": [each.outcome.result()._asdict() for each in game.rounds if each.outcome],
        "totals": list(game.totals),
        "winner": seat_number(game.winner),
        "resigned": seat_number(resigned_seat(game)),
    }


def replay_story(
    file: str, game: GameState, width: int, plain: bool, own_seat: int | None = None
) -> Iterator[Line]:
    """Tell a whole game with every hand shown: each deal, its turns and its score sheet.

    With an `own_seat`, the last round is told only as that seat has seen it.
    """
    players = ", ".join(f"{player.name} ({player.kind})" for player in game.players)
    yield from paragraphs([file, players, f"Rules: {rules_text(game.rules)}"], width)
    for number, played in enumerate(game.rounds, 1):
        deal = played.deal()
        dealer = game.players[deal.dealer].name
        upcard = card_name(deal.upcard) if deal.upcard else "unknown"
        yield []
        title = f"Round {number}. Dealer: {dealer}. Upcard: {upcard}."
        yield from paragraphs([title], width, "bold")
        is_secret = own_seat is not None and played is game.rounds[-1]
        seats = [seat for seat in ALL_SEATS if not is_secret or seat == own_seat]
        for seat, (player, hand) in enumerate(zip(game.players, deal.hands, strict=True)):
            cards = card_words(single_cards(hand)) or words("unknown")
            cards = cards if seat in seats else words("hidden, since this round is in play")
            yield from flow(words(f"{player.name}:") + cards, width, indent=2)
        events, told = played.events(seats), 0
        for restock in played.table.restocks:
            yield from tell_turns(game.names(), events[told : restock.move_number], width)
            yield from paragraphs([restock_news(restock)], width, "note")
            told = restock.move_number
        yield from tell_turns(game.names(), events[told:], width)
        if played.outcome is not None:
            yield from score_sheet(game.names(), played, width, plain)
    yield []
    yield from paragraphs([game_result(game)], width, "bold")


def comparison_json(
    game: GameState, levels: list[str], found: list[Comparison]
) -> dict[str, object]:
    """Return the keys that `--compare` adds to the JSON of `replay`."""
    return {
        "decisions": [
            {
                "line": each.decision.line,
                "seat": each.decision.seat + 1,
                "played": play_text(each.decision.played),
                "levels": dict(zip(levels, map(play_text, each.plays), strict=True)),
            }
            for each in found
        ],
        "agreement": [
            {"seat": seat + 1, "decisions": total, "agreed": dict(zip(levels, agreed, strict=True))}
            for seat, (total, agreed) in enumerate(_agreement(game, levels, found))
        ],
    }


def comparison_story(
    file: str, game: GameState, levels: list[str], found: list[Comparison], width: int
) -> Iterator[Line]:
    """List each decision with the levels' plays, and then how often each level agreed."""
    yield from paragraphs([file], width, "bold")
    for each in found:
        decision, answers = each.decision, dict[str, list[str]]()
        for level, play, agrees in zip(levels, each.plays, each.agreements(), strict=True):
            answers.setdefault("same" if agrees else play_text(play), []).append(level)
        who = game.players[decision.seat].name
        yield from paragraphs([f"Line {decision.line}, {who}: {play_text(decision.played)}"], width)
        others = [f"    {', '.join(group)}: {play}" for play, group in answers.items()]
        yield from paragraphs(others, width, "faint" if list(answers) == ["same"] else "note")
    rows = [["Agreed with", "Decisions", *levels]]
    for player, (total, agreed) in zip(game.players, _agreement(game, levels, found), strict=True):
        shares = [f"{times / total:.0%}" if total else "-" for times in agreed]
        rows.append([shortened(player.name, 20), str(total), *shares])
    yield []
    yield from grid(rows, "<" + ">" * (len(levels) + 1))


def _agreement(
    game: GameState, levels: list[str], found: list[Comparison]
) -> list[tuple[int, list[int]]]:
    """Count each seat's decisions, and for each level those in which it agreed."""
    summary = []
    for seat in range(len(game.players)):
        own = [each.agreements() for each in found if each.decision.seat == seat]
        summary.append((len(own), [sum(row[level] for row in own) for level in range(len(levels))]))
    return summary
