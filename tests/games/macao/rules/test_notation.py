import pytest

import triadlib as tl
from triadlib.games.macao.rules.notation import Move, parsed


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("take 2", Move("take", stack="2")),
        ("recruit widow", Move("recruit", "widow")),
        ("open bank with a b", Move("open", "bank", spent=("a", "b"))),
        ("recruit with with with", Move("recruit", "with", spent=("with",))),
        ("bury widow under 4", Move("bury", "widow", stack="4")),
        ("pass", Move("pass")),
    ],
)
def test_a_move_is_parsed_into_its_named_parts(text, move):
    assert parsed(text) == move


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("take", "written as 'take 2'"),
        ("open bank with", "written as 'open BUSINESS with CARD CARD'"),
        ("bury widow below 4", "written as 'bury CARD under 2'"),
        ("tkae 2", "Did you mean 'take'"),
        ("", "is no move"),
    ],
)
def test_a_malformed_move_is_refused_with_its_form(text, words):
    with pytest.raises(tl.IllegalMove, match=words):
        parsed(text)
