"""Prices as people type them: 'jade jade cash', '2 jade + cash' or 'green tea x2, cash'."""

import re
from collections.abc import Iterable

from triadlib.core.words import folded, nearest, quoted
from triadlib.games.macao.rules.deck import MOST_PRICE, check_resources

_JOINT = r"[ ,+;&、،·]|\band\b"
_PAIR_JOINT = _JOINT + r"|[-–—/|<>=↔⇄⇔]"  # in a price, a slash might mean "or"
_COUNT = re.compile(r"^\d+ ?(?:[×*]|x )? ?| ?[x×*:(] ?\d+\)?$")


class ResourceNames:
    """The resources of one table. They are whatever its cards produce, so may be any words."""

    def __init__(self, produced: Iterable[str]) -> None:
        self._usual: dict[str, str] = {}
        for name in filter(None, produced):
            self._usual.setdefault(folded(name), " ".join(name.lower().split()))
        check_resources(self._usual)  # now, since reading a price tries each of them
        # The longest first, so that "green tea" is not taken for "green".
        names = sorted((n for n in self._usual if 0 < len(n) < 200), key=len, reverse=True)
        self._unit = re.compile(
            r"(?:(?P<before>\d{1,9}) ?[x×*]? ?)??"
            rf"(?P<name>{'|'.join(map(re.escape, names)) or '(?!)'})(?!\d)"
            r"(?:(?: ?[x×*(] ?|:? (?=\d+ ?(?:[,+;]|$)))(?P<after>\d{1,9})\)?)?"
        )

    def usual(self, name: str) -> str:
        """The one spelling of a name, in lower case."""
        return self._usual.get(folded(name), name)

    def units(self, typed: str, is_pair: bool = False) -> list[str]:
        """One name for each unit. A word that is no resource is given too, to be complained of."""
        text, joint = folded(typed), re.compile(_PAIR_JOINT if is_pair else _JOINT)
        units: list[str] = []
        position = 0
        while position < len(text) and len(units) <= MOST_PRICE:
            if found := self._unit.match(text, position):
                if found["before"] and found["after"]:
                    raise ValueError(
                        f"It is not clear what the numbers in {quoted(typed)} count. "
                        "Write, for example, '2 jade + 1 cash'."
                    )
                count = int(found["before"] or found["after"] or 1)
                units += [self._usual[found["name"]]] * min(count, MOST_PRICE + 1)
            elif not (found := joint.match(text, position)):
                return [*units, self._unknown(text, position)]
            position = found.end()
        return units

    def _unknown(self, text: str, position: int) -> str:
        """The words around this position that were probably meant as one name."""
        part = next(m for m in re.finditer("[^,+;]+", text) if m.end() > position)
        whole = _COUNT.sub("", part[0].strip()[:200])
        if whole not in self._usual and nearest(whole, self._usual, cutoff=0.8):
            return whole
        start = max(text.rfind(" ", 0, position) + 1, part.start())
        word = _COUNT.sub("", _COUNT.sub("", text[start : part.end()][:200]).split(" ")[0])
        # Never a known name, or the rest of the price would be dropped in silence.
        guesses = (word, text[position:], f"…{text[position:]}")
        return next(guess for guess in guesses if guess and guess not in self._usual)
