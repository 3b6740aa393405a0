"""Who is at a sitting: a script, people at one keyboard, or people on machines of their own."""

from enum import Enum, Flag, auto


class Role(Flag):
    """The kind of user who types a command. Each command names the roles that may use it."""

    SCRIPT = auto()
    AT_HOME = auto()  # A person at the only keyboard.
    HOST = auto()
    GUEST = auto()
    COACHED = auto()  # Added to another role for whoever may ask the coach.

    UNHOSTED = SCRIPT | AT_HOME
    HOSTED = HOST | GUEST
    PERSON = AT_HOME | HOSTED
    OWNER = UNHOSTED | HOST  # Whoever's machine and files these are.
    ANYBODY = SCRIPT | PERSON


class Audience(Enum):
    """Who plays: a script, people who share one screen, or a host and guests.

    A script is never kept waiting for an answer: each `Wait` says what a script answers. It is not
    shown an `Aside`, and Ctrl-C ends it where a person would only stop a slow command.
    """

    SCRIPT = auto()
    ONE_SCREEN = auto()  # One person, or several who hand the screen over between their turns.
    OWN_SCREENS = auto()  # A host and guests.

    @property
    def is_script(self) -> bool:
        return self is Audience.SCRIPT

    @property
    def plays_every_seat(self) -> bool:
        """Whether one author types for all the people, and knows which cards will come.

        A line of commands then runs on across turns and deals, and every person's draw is told.
        """
        return self.is_script

    @property
    def keeps_games(self) -> bool:
        """Whether games are saved and counted without being asked."""
        return not self.is_script

    @property
    def has_own_screens(self) -> bool:
        """Whether this is a hosted table, where each person has a screen of their own."""
        return self is Audience.OWN_SCREENS

    @property
    def owner(self) -> Role:
        """The role of whoever started the program."""
        if self.has_own_screens:
            return Role.HOST
        return Role.SCRIPT if self.is_script else Role.AT_HOME
