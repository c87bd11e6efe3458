import pytest
from typer.testing import CliRunner

from sc_widgets.cli import app
from sc_widgets.course.copies import refresh


@pytest.fixture
def folders(tmp_path):
    source, own = tmp_path / "shipped", tmp_path / "own"
    source.mkdir()
    for name in ("a", "b", "c"):
        (source / f"{name}.ipynb").write_text(f"{name} 1")
    assert refresh(source, own) == []
    return source, own


def contents(folder):
    return {path.stem: path.read_text() for path in folder.glob("*.ipynb")}


def test_untouched_new_and_deleted_notebooks_are_refreshed_and_changed_ones_kept(folders):
    source, own = folders
    (own / "b.ipynb").write_text("my notes")
    (own / "c.ipynb").unlink()
    (own / "mine.ipynb").write_text("mine")
    assert refresh(source, own) == []
    for name in ("a", "b", "d"):
        (source / f"{name}.ipynb").write_text(f"{name} 2")
    assert refresh(source, own) == ["b.ipynb"]
    assert contents(own) == {"a": "a 2", "b": "my notes", "c": "c 1", "d": "d 2", "mine": "mine"}


def test_without_its_record_nothing_is_overwritten(folders):
    source, own = folders
    (own / ".as-shipped").write_bytes(b"\xff\x00")
    (source / "a.ipynb").write_text("a 2")
    assert refresh(source, own) == ["a.ipynb"]
    assert contents(own)["a"] == "a 1"


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    result = CliRunner().invoke(app, ["lab", "--folder", str(tmp_path / "file")])
    assert result.exit_code == 1
    assert "file cannot be used" in result.output
