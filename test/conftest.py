import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from hearth.evidence.confinement.sandbox import require_bubblewrap
from hearth.evidence.errors import EvidenceError
from hearth.persistence import export_scene
from hearth.programs import settlement_scene

TESTS = Path(__file__).parent

settings.register_profile("hearth", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("hearth")
# A shell starts a background job with Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def tmp_path():
    """A scratch folder under test/, removed afterwards."""
    folder = Path(tempfile.mkdtemp(prefix="tmp", dir=TESTS))
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def require():
    """Skip a test that lacks something beyond the Python test dependencies. In CI that is a failure."""

    def check(available, reason):
        if not available:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return check


@pytest.fixture(scope="session")
def samples():
    """Files written by the game and by mods, which are kept beside the checkout and never in it."""
    folder = TESTS.parent.parent / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip("the sample files in ../shared/samples are absent")
    return folder


@pytest.fixture(scope="session")
def village():
    """The default settlement. Tests share it, so they must not edit it."""
    return settlement_scene(0)


@pytest.fixture(scope="session")
def exported(village):
    """The path of the default settlement's schematic, with its companion beside it."""
    with tempfile.TemporaryDirectory(prefix="tmp", dir=TESTS) as folder:
        export_scene(village, path := Path(folder, "village.litematic"))
        yield path


@pytest.fixture(scope="session")
def sandbox(require):
    try:
        require_bubblewrap()
    except EvidenceError as error:
        require(False, str(error))


@pytest.fixture
def without_pauses(monkeypatch):
    monkeypatch.setattr("hearth.evidence.errors._FIRST_PAUSE", 0)
