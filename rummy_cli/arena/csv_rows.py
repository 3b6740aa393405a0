"""The rows of a match's CSV, one for each game."""

from rummy_cli.arena.match import GameResult, Match, seat_of

START_OF_HEADING = b"game,rotation,"


def game_row(match: Match, match_number: int, game: GameResult) -> dict[str, object]:
    """Return one game's row, by the names of its columns.

    Players are numbered in command-line order. A new column goes last, so that none moves.
    """
    seats = match.seats
    rotation = (game.number - 1) // len(seats)
    recording = match.recording_for(rotation)
    row: dict[str, object] = {
        "game": game.number,
        "rotation": rotation + 1,
        "seed": game.seed,
        "recording": recording.file if recording else "",
        "winner": game.winner + 1,
        "rounds": game.rounds,
        "turns": game.turns,
    }
    for player, kind in enumerate(seats):
        row[f"player{player + 1}"] = kind.label
        row[f"seat{player + 1}"] = seat_of(player, game.number, len(seats)) + 1
        row[f"score{player + 1}"] = game.totals[player]
    if match.recover:
        row["forfeit"] = game.forfeit.player + 1 if game.forfeit else ""
        row["reason"] = game.forfeit.cause if game.forfeit else ""
    if match.is_in_tournament:
        row["match"] = match_number
    # A spreadsheet rounds a 19-digit number, but leaves 1_234 as text. `--seed` reads both.
    row["seed_text"] = f"{game.seed:_}"
    return row
