import gc
import os

import pytest
import tqdm  # noqa: F401 (it reads its settings now, so only the notebooks' kernels go quiet)

gc.set_threshold(50_000)  # at the usual 700, collecting takes a tenth of the tests' time


def pytest_collection_finish():
    # On a slow machine a progress bar would appear, and nbval would take it for a changed output.
    # Not set on import, or xdist's workers would inherit it before their tqdm has loaded.
    os.environ["TQDM_DISABLE"] = "1"


@pytest.fixture(autouse=True)
def docs_write_to_a_temporary_folder(request, monkeypatch):
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(request.getfixturevalue("tmp_path"))
