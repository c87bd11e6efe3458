import os
import tempfile

from hypothesis import settings

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    """No test, and no notebook under nbval, may touch the user's saved games."""
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["SC_WIDGETS_DATA"] = folder.name
