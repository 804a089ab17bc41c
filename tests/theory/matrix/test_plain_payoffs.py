import subprocess
import sys


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert not done.stderr
    return done.stdout.split()


def test_solvers_and_pictures_work_without_matrix_game():
    loaded = modules_after("""
from fractions import Fraction
import numpy as np
from triadlib.theory.matrix import correlated, elimination, equilibrium, pareto, security, text
from triadlib.theory.matrix.figures import plots, tables
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.repeated import folk_plot, picture

pennies = np.array([[1, -1], [-1, 1]]) * Fraction(1)
table = PayoffTable([pennies, -pennies], ("Ann", "Bob"), (("H", "T"), ("H", "T")))
assert security.security_level(table.payoffs, 0) == (0, (0.5, 0.5))
stars = plots.plot(table, lambda: equilibrium.extreme(table), "best responses", {}).data[-1]
assert (stars.x, stars.y) == ((0.5,), (0.5,))
""")
    assert "triadlib.theory.matrix.game" not in loaded


def test_finding_and_showing_equilibria_loads_no_heavy_package():
    code = "import triadlib as tl; tl.MatrixGame([[0, 0], [0, 1]]).equilibria()._repr_html_()"
    assert not {"scipy", "plotly", "pandas"} & set(modules_after(code))
