import pytest
from harness import Home
from listener import Listener


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture
def listener():
    with Listener() as server:
        yield server
