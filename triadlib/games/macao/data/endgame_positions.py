"""The puzzles' positions, easiest first. They come from the ends of games between bots.

`rounds` holds the present round and the last. Some cards were changed, and the stacks cut short.
"""

from typing import Any

ENDGAMES: list[dict[str, Any]] = [
    {
        "title": "Ending in time",
        "hint": "Bob is last in the round. What would end the game at once?",
        "answer": "open grand-hotel",
        "tempting": "open brothel",
        "explanation": "The Grand hotel is worth less than the Brothel, but it is the last "
        "business in the centre. The game ends before Ann can answer, with Bob one "
        "coin ahead.",
        "players": [
            {
                "blue": "assassin-alcohol bartender-jade",
                "red": "policeman-cash politician-dice sailor-dice singer-alcohol",
                "dead_widows": 1,
                "reserved": "casino",
                "opened": "harbour",
            },
            {
                "blue": "croupier-alcohol",
                "red": "policeman-dice politician-jade sailor-alcohol singer-dice trader-cash "
                "trader-dice",
                "dead_widows": 1,
                "reserved": "brothel",
            },
        ],
        "stacks": [
            "politician-alcohol sailor-cash widow croupier-cash bartender-dice",
            "sailor-weapons bartender-weapons trader-alcohol trader-weapons",
            "politician-dice politician-jade bartender-alcohol assassin-weapons",
            "croupier-weapons trader-jade policeman-alcohol singer-cash assassin-dice",
        ],
        "centre": "grand-hotel",
        "to_move": 1,
        "rounds": (17, 18),
    },
    {
        "title": "Yours can wait",
        "hint": "Ann can open two businesses. Which of them could Bob open?",
        "answer": "open harbour",
        "tempting": "open distillery",
        "explanation": "Both are worth 6, but only the Harbour is within Bob's reach. Opening it "
        "also empties the centre, and one turn is too little for him to catch up.",
        "players": [
            {
                "red": "croupier-cash croupier-jade policeman-weapons politician-dice "
                "politician-jade trader-jade",
                "dead_widows": 1,
                "reserved": "distillery",
            },
            {
                "blue": "bartender-dice",
                "red": "croupier-weapons policeman-dice politician-weapons sailor-dice "
                "sailor-weapons singer-cash",
                "dead_widows": 1,
                "reserved": "tea-house",
                "opened": "grand-hotel",
            },
        ],
        "stacks": [
            "trader-weapons trader-dice politician-cash croupier-alcohol",
            "singer-weapons assassin-cash politician-jade assassin-weapons bartender-weapons",
            "singer-jade assassin-jade politician-alcohol widow trader-cash",
            "assassin-dice politician-cash assassin-alcohol bartender-jade",
        ],
        "centre": "harbour",
        "to_move": 0,
        "rounds": (17, 18),
    },
    {
        "title": "A tie is enough",
        "hint": "Count more than the coins: M33 has two tie-breaks.",
        "answer": "recruit croupier-dice with politician-alcohol",
        "tempting": "open grand-hotel",
        "explanation": "The Croupier is Bob's seventh red card, and ends the game at 22 coins "
        "each. Each has one business, so Bob wins by having more red cards.",
        "players": [
            {
                "blue": "assassin-weapons bartender-alcohol sailor-jade",
                "red": "croupier-jade politician-alcohol politician-dice politician-jade",
                "dead_widows": 1,
                "opened": "guild-hall",
            },
            {
                "blue": "croupier-dice politician-alcohol",
                "red": "assassin-cash bartender-cash bartender-dice croupier-weapons "
                "policeman-weapons singer-cash",
                "dead_widows": 2,
                "reserved": "grand-hotel",
                "opened": "harbour",
            },
        ],
        "stacks": [
            "politician-weapons singer-alcohol politician-jade croupier-alcohol",
            "trader-weapons trader-cash sailor-weapons politician-cash",
            "croupier-cash policeman-alcohol singer-weapons bartender-jade politician-cash",
            "policeman-cash trader-jade bartender-weapons trader-dice sailor-dice",
        ],
        "centre": "brothel",
        "to_move": 1,
        "rounds": (23, 24),
    },
    {
        "title": "Strike first",
        "hint": "What will Bob do on his next turn, and with which card?",
        "answer": "recruit assassin-alcohol",
        "tempting": "open bank",
        "explanation": "Bob's one blue card is a Politician, worth 5. The Assassin makes him "
        "discard it. She is also Ann's seventh red card, so he has no time for "
        "another.",
        "players": [
            {
                "blue": "assassin-alcohol",
                "red": "assassin-cash assassin-jade policeman-cash policeman-dice sailor-weapons "
                "trader-weapons",
                "dead_widows": 1,
                "reserved": "guild-hall",
                "opened": "black-market",
            },
            {
                "blue": "politician-jade",
                "red": "croupier-dice croupier-jade croupier-weapons politician-alcohol "
                "politician-alcohol politician-cash",
                "dead_widows": 1,
            },
        ],
        "stacks": [
            "sailor-jade singer-cash politician-weapons singer-alcohol policeman-jade",
            "assassin-weapons croupier-alcohol trader-jade singer-jade",
            "politician-dice sailor-alcohol policeman-alcohol bartender-jade assassin-dice",
            "bartender-cash singer-dice sailor-dice politician-cash",
        ],
        "centre": "bank tea-house",
        "to_move": 0,
        "rounds": (19, 20),
    },
    {
        "title": "Pay with red",
        "hint": "A blue card pays once. A red card pays every time.",
        "answer": "recruit bartender-dice",
        "tempting": "recruit politician-weapons with bartender-dice",
        "explanation": "The Politician needs the Bartender's dice. Recruit the Bartender first, "
        "and the same dice pay without costing the card. Ann cannot end the game in"
        " between.",
        "players": [
            {
                "blue": "policeman-jade singer-dice",
                "red": "assassin-alcohol bartender-weapons croupier-dice croupier-weapons "
                "policeman-dice politician-cash",
                "dead_widows": 1,
                "reserved": "bank",
            },
            {
                "blue": "bartender-dice politician-weapons",
                "red": "croupier-alcohol policeman-alcohol sailor-dice singer-cash singer-weapons",
                "dead_widows": 2,
                "reserved": "tea-house",
                "opened": "guild-hall",
            },
        ],
        "stacks": [
            "singer-alcohol bartender-cash politician-dice trader-jade",
            "trader-dice singer-jade politician-alcohol policeman-weapons politician-alcohol",
            "trader-cash bartender-jade politician-weapons policeman-cash sailor-cash",
            "bartender-alcohol trader-alcohol assassin-dice croupier-cash",
        ],
        "centre": "black-market",
        "to_move": 1,
        "rounds": (18, 19),
    },
    {
        "title": "Two turns, one business",
        "hint": "Bob has time for two actions, whatever Ann does. Can both earn coins?",
        "answer": "recruit policeman-cash",
        "tempting": "open black-market with policeman-cash",
        "explanation": "Spent while blue, the Policeman earns nothing. Recruited, he earns 2, "
        "reserves the Black market, and still gives the cash to open it.",
        "players": [
            {
                "blue": "politician-jade",
                "red": "croupier-cash policeman-jade politician-cash politician-dice "
                "singer-alcohol trader-dice",
                "dead_widows": 1,
                "reserved": "bank",
            },
            {
                "blue": "policeman-cash",
                "red": "bartender-cash croupier-dice singer-weapons trader-cash trader-jade",
                "dead_widows": 2,
                "opened": "harbour",
            },
        ],
        "stacks": [
            "politician-weapons bartender-jade assassin-dice singer-cash croupier-jade",
            "politician-cash sailor-dice bartender-dice politician-jade politician-alcohol",
            "policeman-weapons croupier-weapons sailor-weapons assassin-jade",
            "politician-weapons sailor-cash assassin-weapons policeman-alcohol",
        ],
        "centre": "black-market grand-hotel",
        "to_move": 1,
        "rounds": (15, 16),
    },
    {
        "title": "Not so fast",
        "hint": "Ann could end the game now. Does she have to?",
        "answer": "recruit politician-dice",
        "tempting": "open grand-hotel",
        "explanation": "The Grand hotel empties the centre, and Bob's last turn overtakes Ann. But"
        " Bob is a role short of it, so it will still be there after her "
        "Politician.",
        "players": [
            {
                "blue": "politician-dice",
                "red": "assassin-alcohol bartender-weapons croupier-dice policeman-jade "
                "trader-weapons",
                "dead_widows": 1,
                "reserved": "arsenal",
            },
            {
                "blue": "politician-alcohol sailor-cash",
                "red": "policeman-weapons sailor-jade singer-dice trader-jade",
                "dead_widows": 2,
                "reserved": "tea-house",
                "opened": "distillery",
            },
        ],
        "stacks": [
            "bartender-dice policeman-cash trader-dice singer-weapons",
            "assassin-dice bartender-jade politician-cash sailor-weapons",
            "assassin-jade policeman-alcohol politician-alcohol assassin-weapons singer-cash",
            "politician-cash politician-jade bartender-cash singer-jade policeman-dice",
        ],
        "centre": "grand-hotel",
        "to_move": 0,
        "rounds": (17, 18),
    },
    {
        "title": "The widow pays once",
        "hint": "Ann wants both Politicians. Which resource can only the widow give?",
        "answer": "recruit politician-weapons with singer-dice",
        "tempting": "recruit politician-weapons with widow",
        "explanation": "The Singer or the widow can give the dice for the first Politician. Only "
        "the widow can give the alcohol for the second, so she must live until "
        "then.",
        "players": [
            {
                "blue": "politician-cash politician-weapons singer-dice widow",
                "red": "croupier-jade politician-jade politician-weapons singer-cash singer-jade",
                "dead_widows": 1,
                "reserved": "arsenal",
                "opened": "harbour",
            },
            {
                "blue": "sailor-cash trader-weapons",
                "red": "assassin-cash bartender-alcohol croupier-cash politician-jade "
                "sailor-weapons trader-alcohol",
                "dead_widows": 1,
                "reserved": "grand-hotel",
            },
        ],
        "stacks": [
            "sailor-alcohol assassin-alcohol policeman-dice bartender-weapons policeman-cash",
            "bartender-dice croupier-alcohol politician-dice singer-weapons croupier-dice",
            "singer-alcohol bartender-jade assassin-weapons policeman-alcohol",
            "sailor-dice assassin-dice bartender-cash trader-dice",
        ],
        "centre": "casino",
        "to_move": 0,
        "rounds": (18, 19),
    },
    {
        "title": "The Assassin waits",
        "hint": "Bob needs one more card for his Casino. Ann can let him take it.",
        "answer": "take 1",
        "tempting": "open grand-hotel",
        "explanation": "Ann takes the Assassin, and Bob takes the card that he needs. Then she "
        "strikes: he loses it, she has seven red cards, and his last turn earns "
        "nothing.",
        "players": [
            {
                "blue": "trader-jade",
                "red": "assassin-dice bartender-dice croupier-alcohol croupier-weapons "
                "policeman-jade politician-cash",
                "dead_widows": 1,
                "reserved": "grand-hotel",
            },
            {
                "red": "croupier-cash croupier-jade policeman-alcohol politician-weapons "
                "singer-weapons trader-dice",
                "dead_widows": 1,
                "reserved": "casino",
                "opened": "arsenal",
            },
        ],
        "stacks": [
            "assassin-alcohol politician-alcohol politician-jade trader-cash bartender-weapons",
            "politician-cash bartender-cash widow policeman-cash",
            "singer-alcohol sailor-cash croupier-dice singer-cash assassin-weapons",
            "sailor-weapons policeman-dice politician-alcohol politician-weapons",
        ],
        "centre": "tea-house",
        "to_move": 0,
        "rounds": (18, 19),
    },
    {
        "title": "The order of Traders",
        "hint": "Bob's Harbour needs alcohol, which only a Trader can make for him.",
        "answer": "recruit trader-dice",
        "tempting": "recruit trader-jade with trader-dice",
        "explanation": "The red cards pay for trader-dice. Once red, she pays for trader-jade, who"
        " makes the Harbour's alcohol. In the other order, one Trader is spent on "
        "the other.",
        "players": [
            {
                "blue": "policeman-weapons sailor-alcohol sailor-weapons",
                "red": "bartender-weapons policeman-cash politician-cash singer-dice",
                "dead_widows": 1,
                "reserved": "brothel",
            },
            {
                "blue": "trader-dice trader-jade",
                "red": "croupier-jade sailor-jade trader-weapons",
                "dead_widows": 1,
                "reserved": "guild-hall harbour",
            },
        ],
        "stacks": [
            "singer-jade bartender-dice politician-alcohol sailor-dice",
            "politician-weapons assassin-jade singer-alcohol politician-weapons",
            "policeman-jade bartender-alcohol politician-cash croupier-alcohol",
            "sailor-cash croupier-cash croupier-dice policeman-alcohol trader-cash",
        ],
        "centre": "distillery",
        "to_move": 1,
        "rounds": (12, 14),
    },
]
