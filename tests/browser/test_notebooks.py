import pytest

from tests.browser import jupyter


def test_every_notebook_runs_and_shows_all_its_widgets(lab):
    notebooks = sorted(jupyter.ROOT.glob("notebooks/*.ipynb"))
    assert notebooks
    for notebook in notebooks:
        lab.open(notebook.name)


def test_an_error_or_a_blank_widget_would_be_caught(lab):
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        lab.run("1 / 0")
    with pytest.raises(AssertionError, match="VBox"):
        lab.run("import ipywidgets; ipywidgets.VBox()", patience=500)
