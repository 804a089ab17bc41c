"""nbval is the rules' second test suite: change a rule, and the notebooks fail."""

import os
import shutil
import subprocess
import sys

from tools.lesson_source import TUTORIALS

ROOT = TUTORIALS.parent


def test_the_rulebook_and_a_lesson_notice_when_the_fewest_coins_win(tmp_path):
    shutil.copytree(ROOT / "triadlib", tmp_path / "triadlib")
    scoring = tmp_path / "triadlib/games/macao/rules/scoring.py"
    rule = scoring.read_text(encoding="utf-8")
    assert "max(ranks)" in rule
    scoring.write_text(rule.replace("max(ranks)", "min(ranks)"), encoding="utf-8")

    for notebook in (ROOT / "notebooks/rules.ipynb", TUTORIALS / "01-play-macao.ipynb"):
        shutil.copy(notebook, tmp_path)
        command = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env"]
        run = subprocess.run(
            [*command, "--color=no", notebook.name],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        assert run.returncode == 1, run.stdout
        failure = run.stdout.partition("Cell outputs differ")[2]
        assert "payoffs()" in failure, run.stdout  # the cell about who wins, and no earlier one
