"""`rummy learn`: a real game on two set deals, which allows only the move that it is teaching.

In the lesson's sentences, brackets mark the cards.
"""

from typing import ClassVar, NamedTuple

from rummy_cli.bots.roster import RIVAL
from rummy_cli.engine.bitset import card_name, card_rank, count_cards, lowest_card, to_order
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE, Move
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked, marked_brackets
from rummy_cli.notation.parser import parse_move, read_cards
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import Refused, Said
from rummy_cli.sitting.game_flow import play_game
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.new_games import NextGame
from rummy_cli.sitting.policy import Exercise, Policy
from rummy_cli.sitting.sitting import Sitting
from rummy_cli.sitting.waits import Awaited, Steps, Wait, answer_to, menu
from rummy_cli.storage.autosave import Autosave
from rummy_cli.support.errors import IllegalMoveError

# Your hand, the teacher's, the upcard, and the top of the stock.
DEALS = (
    (
        "7c 7h 4d 5d 9h Qs Qh Kc 2s Ah",
        "9c 9d 9s 7s Kh Jd 8h 3c 5s 2d",
        "10d",
        "10c 4h 6s 6d 8c Js 3h Qd",
    ),
    ("2c 3c 4c 5c 8d 8h 8s Jh Qh Ks", "10h Ac 3d 4s 6h 7d 9s 9c Jd Qc", "2h", "6d 5h"),
)
TEACHER_MOVES = "d; x 7s; d; x Kh; d; m 9c 9d 9s; x 8c; d; x 3h; d; x 10h"

_OPENING = "A five-minute lesson. The bottom line says what to do, and quit leaves."
_CLOSING = (
    "That is the whole game. In any game, help lists the commands, and help tips says how to win."
)
_OFFERS = {
    "easy": "a gentle first game, with a tutor to stop big mistakes",
    "rival": "a rated game, against an opponent who soon comes to match you",
    "no": "not now",
}
_QUESTION = "Play a game against Easy now, or your rival? (easy, rival or no) [easy]"
_LATER = "When you are ready: rummy rival, or rummy easy --tutor"
_EASY = Kind("easy")


class Step(NamedTuple):
    """One step of the lesson: what is said, and which move it accepts."""

    says: str  # The guidance under the table.
    cue: str  # What to type at the prompt.
    kind: int  # The kind of move wanted. MELD stands for lay-offs too.
    cards: str = ""  # The cards that may be discarded, or that must all be laid.
    otherwise: str = ""  # The reply to any other legal move.

    def accepts(self, move: Move) -> bool:
        """Whether the move is of this step's kind and, if the step names cards, uses only those."""
        allowed = sum(read_cards(self.cards))
        kind = MELD if move.kind == LAYOFF else move.kind
        has_other_cards = allowed and move.bits & ~allowed
        return kind == self.kind and not has_other_cards


_SPARE = "Kc 10c Js 2s Ah"
_KEEP = "Keep that card for now, and throw one that is further from any meld."


def _draw_step(says: str, top: str) -> Step:
    """Return a step that wants a draw, where `top` is the discard that is not worth taking."""
    return Step(
        says, "Type d to draw from the stock", DRAW, "", f"[{top}] does too little for your hand."
    )


def _discard_step(says: str) -> Step:
    """Return a step that wants one of the spare cards discarded."""
    return Step(says, "Type [{spare}] to discard it", DISCARD, _SPARE, _KEEP)


STEPS = (
    _draw_step(
        "Your aim is to empty your hand, the cards at the bottom. A turn begins with one new "
        "card: draw from the face-down stock, or take the top discard. Draw now.",
        "10d",
    ),
    _discard_step(
        "A turn ends with a discard. Keep pairs ([7c 7h]) and neighbours in a suit "
        "([4d 5d]), and throw a card with no partner."
    ),
    Step(
        "Teacher has discarded [7s]. With your [7c] and [7h] it makes a set: three or four cards "
        "of one rank. So take it, in place of drawing.",
        "Type t to take [7s]",
        TAKE,
        "",
        "A draw is a gamble, and [7s] is a sure thing.",
    ),
    Step(
        "Cards leave your hand in melds, which you lay on the table. A set is one kind of meld. "
        "For practice, lay each meld of this deal at once.",
        "Type meld [7c 7h 7s]",
        MELD,
        "7c 7h 7s",
        "A discard would end your turn, so lay the set first.",
    ),
    _discard_step("Three cards gone. Now discard: high cards cost the most if you are caught."),
    _draw_step("[Kh] would complete no meld, so draw.", "Kh"),
    Step(
        "[6d] gives you the other kind of meld, a run: three or more cards in a row in one suit. "
        "The word under a card marks it.",
        "Type meld [4d 5d 6d]",
        MELD,
        "4d 5d 6d",
        "A discard would end your turn, so lay the run first.",
    ),
    _discard_step("Discard again. Keep the queens, and keep [9h] for now."),
    _draw_step(
        "Teacher has laid a set of nines, and your [9h] is now marked fit. First draw.", "8c"
    ),
    Step(
        "You may lay off: add a card to any meld on the table, yours or not. [9h] fits meld 3.",
        "Type layoff [9h] on 3",
        MELD,
        "9h",
        "A discard would end your turn, so lay off [9h] first.",
    ),
    _discard_step("Discard one more. Your two queens need only a third."),
    _draw_step("Draw, and hope for a queen.", "3h"),
    Step(
        "There it is. Lay the set.",
        "Type m to lay all you can",
        MELD,
        "Qd Qh Qs",
        "You can go out this turn! Lay the queens first.",
    ),
    _discard_step("Discard your last card to go out, which wins the round."),
    _draw_step("This deal has a run and a set already. Draw first.", "2h"),
    Step(
        "You could meld now, but wait. If you lay nothing until the turn you go out, you go "
        "rummy and score double. Melds on the table would also give Teacher lay-offs.",
        "Type [Ks] to discard it",
        DISCARD,
        "Ks 6d",
        "Keep your melds in your hand, and [Jh Qh] too, which are nearly a run.",
    ),
    Step(
        "[10h] completes [10h Jh Qh], and then all your cards but one are in melds.",
        "Type t to take [10h]",
        TAKE,
        "",
        "A draw is a gamble, and [10h] wins the round.",
    ),
    Step(
        "Now lay everything at once.",
        "Type m to lay all you can",
        MELD,
        "2c 3c 4c 5c 8d 8h 8s 10h Jh Qh",
        "You can go rummy this turn! Lay your melds first.",
    ),
    Step("Discard your last card.", "Type [{spare}] to discard it", DISCARD, "Ks 6d"),
)

AFTER_ROUNDS = (
    "You score the cards that Teacher still holds: an ace 1, a jack, queen or king 10, and the "
    "rest their number. The first to 100 wins the game. One more deal shows how to score more.",
    "That is why good players hold their melds. The risk is that somebody else goes out first, "
    "and all that you hold counts for them. So lay down when they have 3 cards or fewer, or late "
    "in a round if that would save you from losing the game.",
)


def give_lesson(controller: Controller) -> Steps[bool]:
    """Give the lesson, and return whether the person stayed to its end."""
    state = GameState([Player("You", HUMAN), Player("Teacher", _EASY)], Rules())
    loop = GameLoop(state, 0, [None, _Teacher()], [_deal(*cards) for cards in DEALS])
    loop.deal()
    yield Said([_OPENING], "bold")
    yield from play_game(controller, Lesson(LiveGame(loop, controller.audience)))
    if state.winner is None:
        return False
    last_sheet = Wait(Awaited.NEXT_DEAL, 0, "what comes next", may_skip=True, script_answer="")
    return (yield from answer_to(last_sheet)) is not None


def learn(autosave: Autosave, controller: Controller) -> Steps[None]:
    """Run `rummy learn`: give the lesson, and then offer a first real game and play it."""
    if not (yield from give_lesson(controller)):
        return
    yield Said([_CLOSING])
    autosave.record.remember("welcomed", "yes")
    opponent = yield from _choose_first_opponent()
    if opponent is None:
        yield Said([_LATER])
        return
    sitting = Sitting(autosave, strictness="usual" if opponent == _EASY else None)
    first_game = sitting.deal(NextGame([opponent], Rules()), controller.audience)
    yield from sitting.run(first_game, controller)


def _choose_first_opponent() -> Steps[Kind | None]:
    """Ask whether to play Easy or the rival. Return None for neither."""
    wait = Wait(Awaited.CHOICE, 0, _QUESTION, menu(_OFFERS), "easy", script_answer="no")
    while True:
        answer = yield from answer_to(wait)
        if answer is None or answer.startswith("n"):
            return None
        if answer.startswith(("e", "y", "ok", "sure")):
            return _EASY
        if answer in ("r", RIVAL.text):
            return RIVAL
        yield Refused("Type easy, rival or no.")


class Lesson(Exercise):
    """The policy that walks through the `STEPS`, and kindly refuses every other move."""

    barred: ClassVar[dict[str, str]] = (
        Policy.barred
        | Exercise.barred
        | {"undo": "there is no need: in the lesson a wrong move is never played"}
    )
    _steps_done = 0

    def wait_for(self, seat: int) -> Wait:
        move = self._wanted_move()
        spare = card_name(move.bits) if move.kind == DISCARD else ""
        cues = [marked_brackets(STEPS[self._steps_done].cue.format(spare=spare))]
        if spare:
            cues.append("A card is its rank, then c, d, h or s")
        return Wait(Awaited.MOVE, seat, cues=cues, wanted_move=move)

    def own_hint(self) -> str:
        return f"Your move now: {marked(str(self._wanted_move()))}."

    def guidance(self) -> list[str]:
        return [marked_brackets(STEPS[self._steps_done].says)]

    def after_round(self) -> list[str]:
        return [AFTER_ROUNDS[len(self.game.state.rounds) - 1]]

    def accept_move(self, move: Move) -> None:
        """Make the move if the present step accepts it, and go to the next step once it is done.

        Any other move raises IllegalMoveError, which says what to play instead.
        """
        move, step = judge(self.game.view(0), move), STEPS[self._steps_done]
        if not step.accepts(move):
            raise IllegalMoveError(
                "In a real game you could, but not in this lesson. "
                f"{marked_brackets(step.otherwise)} {self.own_hint()}"
            )
        self.game.make_move(move)
        if step.kind != MELD or not self.game.view(0).hand_bits & sum(read_cards(step.cards)):
            self._steps_done += 1

    def _wanted_move(self) -> Move:
        """Return a move that the present step accepts: the longest meld, or the highest discard."""
        accepted = filter(STEPS[self._steps_done].accepts, self.game.view(0).legal_moves())
        return max(accepted, key=_size_and_rank)


def _size_and_rank(move: Move) -> tuple[int, int]:
    """Return a sort key for a move: its number of cards, and then its lowest card's rank."""
    return (count_cards(move.bits), card_rank(lowest_card(move.bits))) if move.bits else (0, 0)


class _Teacher:
    """The lesson's opponent, a bot whose moves are all written out."""

    def __init__(self) -> None:
        self._moves = map(parse_move, TEACHER_MOVES.split(";"))

    def choose(self, view: View) -> Move:
        return next(self._moves)


def _deal(own: str, teachers: str, upcard: str, stock: str) -> Deal:
    """Make a `Deal`, with Teacher as dealer, from the card names in one of the `DEALS`."""
    hands = [sum(read_cards(own)), sum(read_cards(teachers))]
    return Deal(1, hands, sum(read_cards(upcard)), to_order(read_cards(stock)))
