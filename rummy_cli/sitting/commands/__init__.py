"""The one list of commands, and the way from a typed command to the function that runs it.

The functions are in `moves.py`, `looking.py`, `games.py`, `own_record.py` and `hosting.py`.
`request.py` has the types that they share, and `splitting.py` cuts a line into commands.
"""

import re
from collections.abc import Generator
from itertools import groupby

from rummy_cli.engine.moves import VERBS
from rummy_cli.notation.marks import marked_brackets
from rummy_cli.notation.parser import SHORT_VERBS, TypedCommand, is_cards, read_cards, read_command
from rummy_cli.notation.plain_text import plain
from rummy_cli.sitting.audience import Role
from rummy_cli.sitting.commands import games, hosting, looking, moves, own_record
from rummy_cli.sitting.commands.help_topics import COMMANDS_FOR_WORDS, NOT_MOVES, TOPICS
from rummy_cli.sitting.commands.request import Command, Handler, Moment, Request, Sequel
from rummy_cli.sitting.events import Display, Said
from rummy_cli.sitting.waits import Steps
from rummy_cli.support.errors import IllegalMoveError, UnreadableMoveError
from rummy_cli.support.wording import possessive, quoted, suggestion

_USAGE_WIDTH, _ALIASES_WIDTH = 17, 7  # The first two columns of `help`.


def _move(usage: str, run: Handler, summary: str) -> Command:
    """Make the `Command` for a move, with the notation's short verbs, such as `d`, as aliases."""
    verb = usage.partition(" ")[0]
    shorts = [word for word, kind in SHORT_VERBS.items() if VERBS[kind] == verb]
    return Command(usage, run, summary, shorts)


def _after_game(usage: str, run: Handler, summary: str, *aliases: str, who: Role) -> Command:
    """Declare a command for when a game is over."""
    return Command(usage, run, summary, aliases, who, Moment.AFTER_GAME)


def _at_home(usage: str, run: Handler, summary: str, *aliases: str) -> Command:
    """Declare a command for a person at their own machine, during a game or after it."""
    return Command(usage, run, summary, aliases, Role.AT_HOME, Moment.ONCE_DEALT)


def show_help(request: Request) -> Steps[None]:
    """List the commands that the person has just now, or explain one command or topic."""
    if request.argument:
        yield Said(_help_on(request.argument))
        return
    own_help = request.latest_policy.own_help() if request.latest_policy else []
    replaced = (*VERBS, "undo") if own_help else ()
    listed = [each for each in usable_commands(request) if each.name not in replaced]
    lines = [_help_line(*group) for _, group in groupby(listed, lambda each: each.summary)]
    footer = "Cards look like 7s, 10d, Kh. Join commands with ; and press Tab to complete."
    without_summaries = [line[: _USAGE_WIDTH + _ALIASES_WIDTH].rstrip() for line in lines]
    narrow = [*own_help, *without_summaries, "Cards look like 7s, 10d, Kh."]
    yield Said([*own_help, *lines, footer], narrow=narrow)


_LEAVING_A_GAME = "start another, and keep this one; give it up as lost"
_OTHER_WAYS = "today's five deals; puzzles; the lesson"
_OWN_RECORD = "your record; what is remembered, as in pace 0"

# In the order of `help`. Unless it says otherwise, a command is for anybody, in their own turn.
COMMANDS = [
    _move("draw", moves.draw, "draw from the stock"),
    _move("take", moves.make_typed_move, "take the top discard"),
    _move(
        "meld 7s 7h 7c", moves.make_typed_move, "lay a set or a run (5-7h); alone, lay all you can"
    ),
    _move("layoff 8h on 1", moves.make_typed_move, "add cards to a meld on the table"),
    _move("discard Kd", moves.make_typed_move, "end your turn; the card alone does it too"),
    Command("undo", moves.undo, "take back this turn's melds and lay-offs", ["u"]),
    Command(
        "takeback",
        moves.take_back,
        "go back to your last decision, against bots",
        ["b"],
        who=Role.UNHOSTED,
    ),
    Command("skip", moves.skip_puzzle, "give up, and see the answer"),
    Command(
        "sort [suit]",
        looking.sort,
        "melds first, or by suit or by rank",
        ["s"],
        when=Moment.IN_GAME,
    ),
    Command(
        "move 7s 1", looking.move_card, "put a card at a place in your hand", when=Moment.IN_GAME
    ),
    Command(
        "hint [all|9c]",
        looking.hint,
        "the best play and why; every play; or one you name",
        who=Role.COACHED,
    ),
    Command(
        "odds", looking.odds, "cards that would help you, and what others collect", who=Role.COACHED
    ),
    Command("hand", looking.show_hand, "your hand; the table; the discards", when=Moment.IN_GAME),
    Command("table", looking.show_table, "your hand; the table; the discards", when=Moment.IN_GAME),
    Command("pile", looking.show_pile, "your hand; the table; the discards", when=Moment.IN_GAME),
    Command("score", looking.show_score, "the score by round; the rules", when=Moment.ONCE_DEALT),
    Command("rules", looking.show_rules, "the score by round; the rules", when=Moment.ONCE_DEALT),
    *(
        Command(
            display,
            looking.choose_display,
            "this prompt; a full screen; for a screen reader",
            who=Role.PERSON,
            when=Moment.ALWAYS,
        )
        for display in Display
    ),
    Command("say TEXT", hosting.say, "talk to the table", who=Role.HOSTED, when=Moment.ALWAYS),
    Command(
        "standin 2 [hard]",
        hosting.stand_in,
        "a bot plays that seat until its guest types again",
        who=Role.HOST,
        when=Moment.ALWAYS,
    ),
    Command("codes", hosting.show_codes, "how guests join", who=Role.HOST, when=Moment.ALWAYS),
    _after_game("again", games.again, "a rematch", "rematch", who=Role.ANYBODY),
    _after_game("review", games.review, "your mistakes", "analyze", "analyse", who=Role.PERSON),
    _after_game(
        "rival [club]",
        games.play_rival,
        "a game against an opponent of your rating",
        who=Role.AT_HOME,
    ),
    Command(
        "save [FILE]",
        games.save,
        "say where the game is saved, or save a copy",
        who=Role.OWNER,
        when=Moment.ONCE_DEALT,
    ),
    Command(
        "new [hard club]",
        games.new,
        _LEAVING_A_GAME,
        who=Role.UNHOSTED,
        when=Moment.ONCE_DEALT,
    ),
    Command("resign", games.resign, _LEAVING_A_GAME, who=Role.UNHOSTED),
    _at_home("games", own_record.games, "list your saves; go back to one that you left"),
    _at_home(
        "resume [2]", own_record.resume, "list your saves; go back to one that you left", "continue"
    ),
    _at_home("daily", own_record.daily, _OTHER_WAYS),
    _at_home("practice", own_record.practise, _OTHER_WAYS, "practise", "puzzles"),
    _at_home("learn", own_record.learn, _OTHER_WAYS),
    _at_home("stats", own_record.stats, _OWN_RECORD),
    _at_home("settings [NAME]", own_record.change_settings, _OWN_RECORD),
    Command(
        "help [meld|tips]",
        show_help,
        "this list; one command with examples; how to win",
        ["?", "h"],
        when=Moment.UNLESS_ASKED,
    ),
    Command("quit", games.leave, "leave; Ctrl-D does too", ["q", "exit"], when=Moment.UNLESS_ASKED),
]
_BY_WORD = {word: each for each in COMMANDS for word in (each.name, *each.aliases)}
_BY_WORD |= dict.fromkeys(("pace", "tutor", "casual"), _BY_WORD["settings"])
_LONE_CARD = _BY_WORD["discard"]._replace(run=moves.discard_lone_card)


def command_in(typed: TypedCommand, or_lone_card: bool = False) -> Command | None:
    """Return the command that was typed, or None if the text begins with none.

    With `or_lone_card`, text that is only cards, such as `Kd`, counts as a discard.
    """
    text, word, rest = typed
    if word == "lay":  # It may prove to be a lay-off, which the same function makes.
        return _BY_WORD["meld"]
    if (word, rest) == ("play", "again"):
        return _BY_WORD["again"]
    found = _BY_WORD.get(word.partition("@")[0])  # As in rival@1200.
    return found or (_LONE_CARD if or_lone_card and is_cards(text) else None)


def usable_commands(request: Request) -> list[Command]:
    """Return the commands that the person may use now, or will once it is their turn."""
    stage = Moment.IN_GAME if request.moment in Moment.IN_GAME else request.moment
    barred = request.latest_policy.barred if request.latest_policy else {}
    return [
        each
        for each in COMMANDS
        if each.who & request.role and each.when & stage and each.name not in barred
    ]


def run_command(request: Request) -> Steps[Sequel | None]:
    """Run one command, and return its sequel. A refused one raises RummyError."""
    if request.moment is Moment.OWN_TURN and request.policy.take_entry(request.typed):
        return None
    command = command_in(request.typed, or_lone_card=True)
    if command is None:
        raise UnreadableMoveError(_why_no_command(request))
    if reason := _why_not_now(command, request):
        raise IllegalMoveError(reason)
    has_extra_words = request.argument not in ("", command.name) and command.name not in VERBS
    if has_extra_words and not command.takes_arguments:
        raise UnreadableMoveError(f"{command.name} takes nothing after it")
    result = command.run(request)
    return (yield from result) if isinstance(result, Generator) else result


def _why_not_now(command: Command, request: Request) -> str | None:
    """Return why this person may not use the command at this moment, or None if they may."""
    name, policy = command.name, request.latest_policy
    if not command.who & request.role:
        if not request.role & Role.HOSTED:
            where = "at a hosted table" if command.who in Role.HOSTED else "at a terminal"
            return f"{name} is for a person {where}"
        is_hosts = command.who & Role.HOST
        return (
            f"only the host can use {name}" if is_hosts else f"{name} cannot be used at this table"
        )
    if policy is not None and name in policy.barred:
        return policy.barred[name]
    if request.moment in command.when:
        return None
    if command.when is Moment.AFTER_GAME:
        return f"{name} is for when a game is over"
    if request.moment is Moment.OTHERS_TURN:
        return f"it is {possessive(request.game.names[request.game.table.turn])} turn now"
    return _outside_a_game(request)


def _outside_a_game(request: Request) -> str:
    """Say what can be done before or after a game, to somebody who typed something else."""
    if request.moment is Moment.BEFORE_GAME:
        return "the game begins when everybody is here. Meanwhile, say TEXT talks"
    offers = [each for each in usable_commands(request) if each.when is Moment.AFTER_GAME]
    meanings = "; ".join(f"{each.name}: {each.summary}" for each in offers)
    return f"the game is over. {meanings}; help: the rest"


def _why_no_command(request: Request) -> str:
    """Return the error message for text that is no command, with a guess at what was meant."""
    text = request.typed.text
    word, rest = request.typed.verb.removesuffix("!"), request.argument.removesuffix("!")
    if request.moment not in Moment.IN_GAME:
        return _outside_a_game(request)
    if word == "rummy" and rest:
        if command_in(read_command(rest)):
            return f"at the table, type just {rest}"
        return f"that is for the shell. Type quit, which keeps this game, and then run rummy {rest}"
    if word in NOT_MOVES:
        return NOT_MOVES[word]
    if word[:1] in SHORT_VERBS and is_cards(word[1:]):
        return f"put a space after the command: {word[0]} {word[1:]}"
    if word[:1].isdigit():
        read_cards(text)  # Raises the error that says how a card is written.
    for each in re.findall("[a-z]+", plain(text)):
        if each in COMMANDS_FOR_WORDS or (each != word and each in TOPICS):
            meant = COMMANDS_FOR_WORDS.get(each, f"help {each}")
            return f"{quoted(word)} is not a command: try {meant}"
    names = [each.name for each in usable_commands(request)]
    return f"{quoted(word)} is not a command: {suggestion(word, names, 'type help for the list')}"


def _help_line(first: Command, *others: Command) -> str:
    """Return the line of `help` for commands that share a summary."""
    usage = ", ".join(each.usage for each in (first, *others))
    shorts = " ".join(alias for alias in first.aliases if len(alias) < _ALIASES_WIDTH - 2)
    columns = usage.ljust(_USAGE_WIDTH) + shorts
    return columns.ljust(_USAGE_WIDTH + _ALIASES_WIDTH) + first.summary


def _help_on(text: str) -> list[str]:
    """Return the help on one command or topic."""
    typed = read_command(text)
    word = typed.verb
    if found := command_in(typed):
        alike = [each for each in COMMANDS if each.summary == found.summary]
        return [_help_line(*alike), *map(marked_brackets, TOPICS.get(found.name, []))]
    for topic in (word, f"{word}s", word.removesuffix("s")):
        if topic in TOPICS:
            return list(map(marked_brackets, TOPICS[topic]))
    topics = dict.fromkeys([*(each.name for each in COMMANDS), *TOPICS])
    hint = suggestion(word, topics, "try help meld, help tips, or help alone")
    raise UnreadableMoveError(f"there is no help on {quoted(word)}: {hint}")
