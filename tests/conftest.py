import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    """No test may touch the user's saved games."""
    monkeypatch.setenv("SC_WIDGETS_DATA", str(tmp_path / "data"))
