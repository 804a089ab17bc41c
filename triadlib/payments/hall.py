"""Whether a price can be paid, by Hall's marriage theorem.

This is the plain statement, which refusals use and lesson 2 prints. `counters.py` gives the same
answers fast enough for a search.
"""

from itertools import combinations


def can_pay(tokens: list[set[str]], price: list[str]) -> bool:
    """Hall's condition: no group of resources asks for more units than there are tokens for it.

    A token is one unit that the payer holds, written as the set of all that it can pay for.
    """
    resources = sorted(set(price))
    for size in range(1, len(resources) + 1):
        for group in combinations(resources, size):
            asked = sum(unit in group for unit in price)
            able = sum(not token.isdisjoint(group) for token in tokens)
            if able < asked:
                return False
    return True
