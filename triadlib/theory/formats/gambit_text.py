"""What Gambit's two formats share: strings, numbers, braces, and the header."""

import re
from collections.abc import Iterable
from decimal import Context
from fractions import Fraction

from triadlib.core.errors import FileError, TooLarge
from triadlib.core.files import FilePath, line_and_column
from triadlib.core.numbers import MOST_DIGITS, exact
from triadlib.core.words import counted, quoted, tidied
from triadlib.spreadsheets.grid import exact_text, plain_digits
from triadlib.theory.matrix.parsing import MOST_PLAYERS

MOST_NAMES = 100_000  # of one player's strategies, or of the actions at one node

# A string may lack its closing quote here, so that the error can point to where it opens.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+(?P<closed>")?|[{},]|[^\s{},"]+', re.DOTALL)


class Tokens:
    """A cursor over a file. `next` is the token that comes next, or "" at the end."""

    def __init__(self, text: str, path: FilePath) -> None:
        self.next, self.position = "", 0
        self._text, self._path = text, path
        self._matches = _TOKEN.finditer(text)
        self._numbers: dict[str, Fraction] = {}  # most repeat, and a Fraction is slow to parse
        self.take()

    def take(self) -> str:
        taken, found = self.next, next(self._matches, None)
        self.next = found[0] if found else ""
        self.position = found.start() if found else len(self._text.rstrip())
        if found and self.at_string and not found["closed"]:
            raise self.error('A quotation mark (") opens here and is never closed.')
        return taken

    def skip(self, token: str) -> bool:
        """Take this token if it comes next."""
        return self.next == token and bool(self.take())

    def word(self, what: str, *choices: str) -> str:
        if self.next.lower() not in (choice.lower() for choice in choices):
            raise self.expected(what)
        return self.take().lower()

    @property
    def at_string(self) -> bool:
        return self.next.startswith('"')

    def string(self, what: str) -> str:
        if not self.at_string:
            raise self.expected(f"{what} in quotes")
        return re.sub(r'\\(["\\])', r"\1", self.take()[1:-1])  # other backslashes may be LaTeX

    def strings(self, what: str, most: int = MOST_NAMES) -> list[str]:
        """At least one, in braces."""
        self.word(f"'{{' and then {what}", "{")
        found = [self.string(what)]
        while not self.skip("}"):
            found.append(self.string(f"'}}' or {what}"))
            if len(found) > most:
                raise self.too_large(f"This list has more than the limit of {most:,} names.")
        return found

    def number(self, what: str) -> Fraction:
        if self.next not in self._numbers:
            if not re.match(r"[-+−–.\d]", self.next):
                raise self.expected(what)
            try:
                self._numbers[self.next] = exact(plain_digits(self.next))
            except TooLarge as error:
                raise self.too_large(str(error)) from None
            except ValueError as error:
                raise self.error(f"Expected {what}, but {error}") from None
        return self._numbers[self.take()]

    def whole_number(self, what: str, least: int = 0, most: int | None = None) -> int:
        if not (self.next.isascii() and self.next.isdigit()):
            raise self.expected(what)
        if len(self.next) > 100:
            raise self.too_large(f"{quoted(self.next)} is too long for {what}.")
        if int(self.next) < least or (most is not None and int(self.next) > most):
            span = f"{least} or more" if most is None else f"from {least} to {most}"
            raise self.expected(f"{what}, {span}")
        return int(self.take())

    def payoffs(self, players: int) -> tuple[Fraction, ...]:
        """One for each player, with or without commas, and the closing brace."""
        start, found = self.position, []
        while not self.skip("}"):
            found.append(self.number("a payoff or '}'"))
            self.skip(",")
        if len(found) != players:
            raise self.error(
                f"This outcome has {counted(len(found), 'payoff')}, "
                f"but the game has {counted(players, 'player')}.",
                start,
            )
        return tuple(found)

    def header(self, version: str) -> tuple[str, list[str]]:
        """The title and the players' names, which follow the word EFG or NFG."""
        self.word(f"the format's version, {version}", version)
        self.word("the letter R or D", "R", "D")
        title = self.string("the title").replace("\r\n", "\n").replace("\r", "\n")
        return title, labels(self.strings("a player's name", MOST_PLAYERS), "Player ")

    def skip_comment(self) -> None:
        if self.at_string:
            self.take()

    def finish(self, after: str) -> None:
        if self.next:
            raise self.expected(f"the end of the file after {after}")

    def expected(self, what: str) -> FileError:
        found = f"found {quoted(self.next)}" if self.next else "the file ends"
        if self.next.startswith(("#", "//")):
            found += " (the format has no comments)"
        return self.error(f"Expected {what}, but {found}.")

    def error(self, cause: str, position: int | None = None) -> FileError:
        return FileError(f"{self._path}, {self.place(position)}: {cause}")

    def too_large(self, cause: str, position: int | None = None) -> TooLarge:
        return TooLarge(str(self.error(cause, position)))

    def place(self, position: int | None = None) -> str:
        return line_and_column(self._text, self.position if position is None else position)


def label(text: object) -> str:
    """As Gambit wants it: no control characters, and single spaces between words."""
    return " ".join(tidied(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(text))).split())


def labels(texts: Iterable[object], unnamed: str = "") -> list[str]:
    """Each one different: an empty one gets its position, and a repeat becomes 'Pass (2)'."""
    wanted = [label(text) or f"{unnamed}{n}" for n, text in enumerate(texts, 1)]
    taken = set(wanted)
    counts: dict[str, int] = {}
    for index, text in enumerate(wanted):
        if text not in counts:
            counts[text] = 1
            continue
        while wanted[index] in taken:
            counts[text] += 1
            wanted[index] = f"{text} ({counts[text]})"
        taken.add(wanted[index])
    return wanted


def in_quotes(text: str) -> str:
    # Gambit keeps both of a doubled backslash, so double only those that would be misread.
    return '"' + re.sub(r'"|\\(?=["\\]|\Z)', r"\\\g<0>", text) + '"'


def in_digits(number: int | Fraction) -> str:
    """Exact: '-3' or '1/3', or a decimal in place of a long fraction if one is equal to it."""
    text = exact_text(number)
    if not is_long_fraction(number):
        return text
    decimal = Context(prec=40).divide(number.numerator, number.denominator)
    return f"{decimal:f}" if decimal == number and len(f"{decimal:f}") <= MOST_DIGITS else text


def is_long_fraction(number: int | Fraction) -> bool:
    """OpenSpiel has only 32 bits for each side of a fraction's stroke."""
    return number.denominator > 1 and max(abs(number.numerator), number.denominator) >= 2**31


def in_braces(texts: list[str]) -> str:
    if len(texts) > MOST_NAMES:
        raise TooLarge(f"A list in a file may have at most {MOST_NAMES:,} names.")
    return "{ " + " ".join(map(in_quotes, texts)) + " }"
