import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import triadlib as tl
from tests.lab.float_games import GAMES, chicken_at_first
from tests.lab.games import Bids, bids
from triadlib.games import classics, macao

play = partial(tl.tournament, workers=1)
BOTS = {"a": tl.bots.random, "é": lambda state, rng: rng.choice([0, 1, 7])}


def test_cut_at_any_byte_it_resumes_to_the_same_results(tmp_path):
    path = tmp_path / "run.jsonl"
    whole = play(Bids(), BOTS, games=2, checkpoint=path)
    content = path.read_bytes()
    for size in [0, 9, *range(content.index(b"\n"), len(content) + 1)]:
        path.write_bytes(content[:size])
        resumed = play(Bids(), BOTS, games=2, checkpoint=path)
        assert [r[:5] for r in resumed._records.values()] == [
            r[:5] for r in whole._records.values()
        ]
        healed = path.read_bytes()
        assert healed.startswith(content[:size])  # only ever appended to
        if size % 20 == 0:
            assert_frame_equal(play(Bids(), BOTS, games=2, checkpoint=path).games, whole.games)
            assert path.read_bytes() == healed


def test_only_missing_and_damaged_games_are_played_again(tmp_path):
    path, log = tmp_path / "run.jsonl", tmp_path / "log"

    def logger(state, rng):
        with log.open("a") as file:
            file.write("x")
        return rng.choice(state.moves())

    run = partial(tl.tournament, Bids(), {"a": logger, "b": bids(1)}, 20, checkpoint=path)
    whole = run(workers=2)
    lines = path.read_bytes().splitlines()
    lines[3] = lines[3].replace(b"1.0", b"9.0")
    path.write_bytes(b"\r\n".join(lines[:-4]))
    log.write_text("")
    assert_frame_equal(run(workers=1).games, whole.games)
    assert len(log.read_text()) == 5


def dilemma(noise):
    return tl.repeated(tl.matrices.prisoners_dilemma(), 2, noise=noise)


def with_depth(depth):
    return lambda state, rng: tl.alphabeta(state, depth).move


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        ({}, {"seed": 1}, r"the seed \(0 there\)"),
        ({}, {"games": 4}, "the number of games"),
        ({}, {"self_play": True}, "who plays whom"),
        ({}, {"max_moves": 500}, "max_moves"),
        ({}, {"openings": 1}, r"the openings \(0 there\)"),
        ({"openings": 1}, {}, r"the openings \(1 there\)"),
        ({}, {"game": classics.nim(2, 3)}, "the game"),
        ({"game": tl.TreeGame([[1, 2], 3])}, {"game": tl.TreeGame([[1, 4], 3])}, "the game"),
        (
            {"game": macao.new_game, "max_moves": 3},
            {"game": partial(macao.new_game, rules=macao.Rules(max_rounds=59)), "max_moves": 3},
            "the game",
        ),
        ({"game": dilemma(noise=1e-6)}, {"game": dilemma(noise=2e-6)}, "the game"),
        ({"bot": tl.bots.mcts(2)}, {"bot": tl.bots.mcts(3)}, "the bot 'b'"),
        ({"bot": with_depth(1)}, {"bot": with_depth(2)}, "the bot 'b'"),
        ({"bot": lambda s, r: s.moves()[0]}, {"bot": lambda s, r: s.moves()[-1]}, "the bot 'b'"),
        ({"bot": lambda s, r: min(s.moves())}, {"bot": lambda s, r: max(s.moves())}, "the bot 'b'"),
    ],
)
def test_another_tournaments_checkpoint_is_refused_and_left_alone(tmp_path, one, other, words):
    path = tmp_path / "run.jsonl"

    def run(game=None, bot=tl.bots.random, games=2, **options):
        bots = {"a": tl.bots.random, "b": bot}
        play(game or classics.nim(2, 2), bots, games, checkpoint=path, **options)

    run(**one)
    path.write_bytes(content := path.read_bytes()[:-5])
    with pytest.raises(tl.FileError, match=f"another tournament: it differs in .*{words}"):
        run(**other)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"name,mark\nAnn,7\n", "not a checkpoint"),
        (b"\xff\xfe\x00", "not a checkpoint"),
        (b"[" * 100_000, "not a checkpoint"),
        (b'{"format": "triadlib checkpoint", "version": 2}\n', "Upgrade triadlib"),
    ],
    ids=["table", "binary", "nested", "newer"],
)
def test_another_file_is_refused_and_left_alone(tmp_path, content, words):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(tl.FileError, match=words):
        play(Bids(), BOTS, checkpoint=tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == content


def test_a_place_that_cannot_be_written_is_explained(tmp_path):
    with pytest.raises(tl.FileError, match="is not a file"):
        play(Bids(), BOTS, checkpoint=tmp_path)
    with pytest.raises(tl.FileError, match="No such file or directory"):
        play(Bids(), BOTS, checkpoint=tmp_path / "missing" / "run.jsonl")


NOTEBOOK = """
import enum, sys
from dataclasses import dataclass
from functools import cache, cached_property
import triadlib as tl

class Take(enum.Enum):
    ONE = 1
    TWO = 2

@dataclass(frozen=True)
class Sticks(tl.State):
    left: int = 7
    to_move: int = 0
    tags: frozenset = frozenset("abcdef")
    players = ("Ann", "Bob")

    @cached_property
    def legal(self):
        return [take for take in Take if take.value <= self.left]

    def moves(self):
        return self.legal

    def after(self, move):
        return Sticks(self.left - move.value, 1 - self.to_move)

    def payoffs(self):
        return (-1, 1) if self.to_move == 0 else (1, -1)

WORDS = {word: len(word) for word in {"red", "green", "blue", "mauve"}}
SLIPS = float(sys.argv[3])
left = sys.argv[2]  # no bot uses this, though an attribute has its name
seen = []

@cache
def wins(state):
    return any(not wins(state.after(move)) for move in state.moves())

def clever(state, rng):
    assert isinstance(state, Sticks) and state.moves()[0] is Take.ONE and "red" in WORDS
    seen.append(state.left)
    assert seen == sorted(seen, reverse=True) and "a" in {"a", "b", "c"}
    good = [move for move in state.moves() if not wins(state.after(move))]
    return rng.choice(good if good and rng.random() > SLIPS else state.moves())

class Patient:
    likes = {"ONE", "NONE", "SOME"}
    def choose(self, state, rng):
        return next(move for move in state.moves() if move.name in self.likes)

bots = {"clever": clever, "patient": Patient().choose, "mcts": tl.bots.mcts(3)}
results = tl.tournament(Sticks(), bots, 6, workers=int(sys.argv[2]), checkpoint=sys.argv[1])
print(results, [results.match(n).history for n in range(18)])
"""


def test_a_notebooks_bots_and_game_are_known_again_after_a_restart(tmp_path):
    path = tmp_path / "run.jsonl"

    def run(hash_seed, workers, slips="0.3"):
        command = [sys.executable, "-c", "\n" * hash_seed + NOTEBOOK, path, workers, slips]
        settings = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
        return subprocess.run(command, env=settings, capture_output=True, text=True)

    whole = run(1, workers="1")
    assert whole.stdout.startswith("<Tournament of 3 bots: 18 games>"), whole.stderr
    path.write_bytes(path.read_bytes()[:900])
    resumed = run(2, workers="2")
    assert resumed.stdout == whole.stdout, resumed.stderr
    assert "differs in the bot 'clever'." in run(1, workers="1", slips="0.4").stderr


def test_a_checkpoint_of_format_1_resumes(tmp_path):
    """Every release must pass this with the file as it is. Its last line is cut short."""
    content = Path(__file__).with_name("checkpoint-format-1.jsonl").read_bytes()
    (path := tmp_path / "run.jsonl").write_bytes(content)
    bots = {"greedy": tl.bots.greedy, "mcts": tl.bots.mcts(5), "random": tl.bots.random}
    results = play(classics.kuhn_poker(), bots, games=4, seed=1, checkpoint=path)
    saved = [json.loads(line) for line in content.splitlines()[1:-1]]
    assert (len(saved), len(results.games)) == (7, 12)
    for game in saved:
        assert list(results.match(game["number"]).state.payoffs()) == game["payoffs"]
    assert path.read_bytes().removeprefix(content).count(b"\n") == 1 + 5


def test_a_checkpoint_from_release_0_1_0_goes_on_under_the_rules_it_began_with(
    tmp_path, monkeypatch
):
    """That release wrote the file with max_moves=10, which here stands for the old default."""
    monkeypatch.setattr("triadlib.lab.plan.USUAL_MOVES", 10)
    (tmp_path / "quits.py").write_text("import os; bot = lambda state, rng: os._exit(1)")
    bots = tl.load_bots(tmp_path, time_limit=None) | {"random": tl.bots.random}
    game = tl.repeated(tl.matrices.prisoners_dilemma(), rounds=8)
    run = partial(play, game, bots, games=6, against={"grim": tl.strategies.grim})
    content = Path(__file__).with_name("checkpoint-cut-off.jsonl").read_bytes()
    (path := tmp_path / "run.jsonl").write_bytes(content)
    reasons = run(checkpoint=path).games["reason"].value_counts().to_dict()
    assert reasons == {"cut off after 10 moves": 6, "ended its process": 6}
    assert path.read_bytes().removeprefix(content).count(b"\n") == 3
    afresh = run(checkpoint=tmp_path / "new.jsonl").games["reason"].value_counts()
    assert (afresh[""], afresh["ended its process"]) == (6, 3)


@pytest.mark.parametrize("name", GAMES)
def test_files_from_before_floats_were_corrected_go_on_with_their_rounding_errors(tmp_path, name):
    """The release before that correction wrote these, and then played the last game too."""
    saved = json.loads(Path(__file__).with_name("float-games.json").read_text())[name]
    (path := tmp_path / "run.jsonl").write_text("\n".join(saved["checkpoint"][:-1]))
    run = partial(play, GAMES[name], {"a": tl.bots.random, "b": tl.bots.random}, games=4)
    resumed = run(checkpoint=path)
    assert resumed._records[3].payoffs == tuple(json.loads(saved["checkpoint"][-1])["payoffs"])
    assert resumed.match(0).start != GAMES[name]
    for _ in range(2):
        assert run(checkpoint=tmp_path / "new.jsonl").match(0).start == GAMES[name]
    (tmp_path / "match.json").write_text(json.dumps(saved["match"]))
    assert tl.Match.load(tmp_path / "match.json", start=GAMES[name]).start == resumed.match(0).start


def test_an_old_checkpoint_goes_on_when_only_a_later_deal_has_rounding_errors(tmp_path):
    saved = json.loads(Path(__file__).with_name("float-games.json").read_text())
    *before, last = saved["chicken at first"]["checkpoint"]
    (path := tmp_path / "run.jsonl").write_text("\n".join(before))
    resumed = play(chicken_at_first, {"a": tl.bots.random, "b": tl.bots.random}, 4, checkpoint=path)
    assert resumed._records[3].payoffs == tuple(json.loads(last)["payoffs"])
