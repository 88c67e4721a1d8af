import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from derive.errors import InputError
from derive.files import read_text, write_atomically

MATHEMATICS = st.text("x1,;−‖·σ²≥éöÃ \n", max_size=40)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    MATHEMATICS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["\n", "\r\n"])
)
def test_unicode_files_read_back_unchanged(tmp_path, text, encoding, newline):
    path = tmp_path / "saved"
    path.write_bytes(("a" + text).replace("\n", newline).encode(encoding))
    assert read_text(path, 1000) == "a" + text


@pytest.mark.parametrize("text", ["élève,x²\n", "böse;1,5\n", "student,q\nJosé,w·x\n", ""])
def test_windows_files_read_back_unchanged(tmp_path, text):
    (tmp_path / "saved").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "saved", 1000) == text


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 1001)
    with pytest.raises(InputError, match="larger than the limit"):
        read_text(tmp_path / "big", 1000)


def test_a_source_is_never_overwritten(tmp_path):
    source = tmp_path / "bank.yaml"
    source.write_text("mine")
    with pytest.raises(InputError, match="input files"):
        write_atomically(tmp_path / "." / "bank.yaml", "theirs", [source])
    assert source.read_text() == "mine"


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        write_atomically(tmp_path / "folder", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]
