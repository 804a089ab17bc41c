import pytest

from tests.browser import jupyter

WITHOUT_WIDGETS = ["study.ipynb"]  # nbval runs it, and checks every output


def test_every_notebook_runs_and_shows_all_its_widgets(lab):
    """But for those that another test opens, with the same checks."""
    tests = "".join(path.read_text() for path in jupyter.ROOT.glob("tests/browser/test_*.py"))
    names = sorted(path.name for path in jupyter.ROOT.glob("notebooks/*.ipynb"))
    others = [name for name in names if f'lab.open("{name}")' not in tests]
    assert others
    for name in sorted(set(others) - set(WITHOUT_WIDGETS)):
        lab.open(name)


def test_an_error_or_a_blank_widget_would_be_caught(lab):
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        lab.run("1 / 0")
    with pytest.raises(AssertionError, match="VBox"):
        lab.run("import ipywidgets; ipywidgets.VBox()", patience=500)
