"""Names that Gambit or OpenSpiel cannot read, and plain names to write in their place."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from triadlib.core.words import listed, quoted
from triadlib.theory.formats.gambit_text import labels

_TYPED_AS = dict(zip("♠♥♦♣−–—‘’“”×·", "shdc---''''x*", strict=True))
_TYPED_AS |= {"≤": "<=", "≥": ">=", "→": "->", "…": "...", "ß": "ss"}


class Rule(NamedTuple):
    """What some program cannot read in a name, and what to write instead."""

    pattern: re.Pattern[str]
    replacement: str | Callable[[re.Match[str]], str]
    complaint: str


def _in_ascii(found: re.Match[str]) -> str:
    """é is e, ♠ is s, θ is theta, and € is [euro sign]."""
    character = found[0]
    bare = unicodedata.normalize("NFD", character)[0]
    if bare.isascii() and bare.isalpha():  # only a letter: without its stroke, ≠ would be =
        return bare
    name = unicodedata.name(character, f"U+{ord(character):04X}")
    if greek := re.fullmatch(r"GREEK \w+ LETTER (\w+)", name):
        return greek[1].title() if character.isupper() else greek[1].lower()
    return _TYPED_AS.get(character, f"[{name.lower()}]")


ASCII_ONLY = Rule(
    re.compile(r"[^\x00-\x7f]"), _in_ascii, "Gambit 16.7 cannot read the {found} in {name}"
)
NO_LOOSE_BACKSLASH = Rule(
    re.compile(r'\\{2,}|\\(?="|\Z)'), "/", "Gambit misreads the backslash in {name}"
)
NO_QUOTES = Rule(re.compile('"'), "'", "OpenSpiel cannot read the quotation mark in {name}")
NOT_CHANCE = Rule(
    re.compile(r"\AChance\Z"), "Chance player", "Gambit refuses a player named {name}"
)
NOT_A_NUMBER = Rule(
    re.compile(r"\A[0-9]+\Z"),
    r"\g<0>.0",
    "Gambit 16.7 refuses the list that has the number {name} as a name",
)
FOR_GAMBIT = (ASCII_ONLY, NO_LOOSE_BACKSLASH)
FOR_BOTH = (*FOR_GAMBIT, NO_QUOTES)


class Names:
    """The names in one file. Those that break a rule are made plain, or else kept and noted."""

    def __init__(self, plain: bool) -> None:
        self._plain = plain
        self._examples: dict[Rule, tuple[str, str]] = {}  # a complaint, and the plain name

    def one(self, name: str, rules: Sequence[Rule]) -> str:
        plain = made_plain(name, rules)
        if self._plain or plain == name:
            return plain
        for rule in rules:
            if rule not in self._examples and (found := rule.pattern.search(name)):
                complaint = rule.complaint.format(found=quoted(found[0]), name=quoted(name))
                self._examples[rule] = complaint, quoted(plain)
        return name

    def distinct(
        self, texts: Iterable[object], rules: Sequence[Rule], unnamed: str = ""
    ) -> list[str]:
        """Like `labels`. If 'é' becomes 'e' beside another 'e', the other keeps its name."""
        given = labels(texts, unnamed)
        written = {name: self.one(name, rules) for name in given}
        if list(written.values()) != given:
            unchanged_first = sorted(given, key=lambda name: written[name] != name)
            written = dict(
                zip(unchanged_first, labels(map(written.get, unchanged_first)), strict=True)
            )
        return [written[name] for name in given]

    def warning(self) -> str:
        """Who cannot read the names that were kept, and what to do. Empty if all is well."""
        if not self._examples:
            return ""
        complaints, plain = zip(*self._examples.values(), strict=True)
        return (
            f"{listed(complaints)}. triadlib can read the file. For other programs, pass "
            f"plain_names=True, which writes {listed(dict.fromkeys(plain))} instead."
        )


def made_plain(name: str, rules: Sequence[Rule]) -> str:
    for rule in rules:
        name = rule.pattern.sub(rule.replacement, name)
    return name
