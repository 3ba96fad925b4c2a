"""A replaced file is the old one in all but its content."""

import gzip
import os
import shutil
import stat

import pytest

from factsum.errors import InputError
from factsum.io.files import writing


@pytest.fixture
def old(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"the old text")
    return tmp_path / "a.txt"


def replace(path, **options):
    with writing(path, **options) as file:
        file.write(b"new")


def test_a_private_file_is_never_open_to_others(old):
    old.chmod(0o600)
    os.utime(old, (1, 1))
    with writing(old):
        assert [stat.S_IMODE(path.stat().st_mode) for path in old.parent.iterdir()] == [0o600] * 2
    assert stat.S_IMODE(old.stat().st_mode) == 0o600 and old.stat().st_mtime > 1


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("may_give", [True, False])
def test_the_owner_stays(old, monkeypatch, may_give):
    def refuse(*_):
        raise PermissionError

    os.chown(old, 1234, 4321)
    if not may_give:
        monkeypatch.setattr(os, "chown", refuse)
    replace(old)
    assert (old.stat().st_uid, old.stat().st_gid, old.read_bytes()) == (1234, 4321, b"new")


@pytest.mark.parametrize(("keep", "seen"), [(True, b"new"), (False, b"the old text")])
def test_hard_links_follow(old, keep, seen):
    (other := old.with_name("b.txt")).hardlink_to(old)
    replace(old, keep_links=keep)
    assert (old.read_bytes(), other.read_bytes()) == (b"new", seen)
    assert sorted(old.parent.iterdir()) == [old, other]


def test_a_linked_file_that_fails_half_way_leaves_the_whole_text(old, monkeypatch):
    def fill_up(*_):
        raise OSError(28, "No space left on device")

    old.with_name("b.txt").hardlink_to(old)
    monkeypatch.setattr(shutil, "copyfileobj", fill_up)
    with pytest.raises(InputError, match="No space left") as caught:
        replace(old)
    (copy,) = old.parent.glob(".*")
    assert str(copy) in str(caught.value) and copy.read_bytes() == b"new"


def test_a_gzip_header_has_the_file_s_own_name(tmp_path):
    replace(tmp_path / "a.txt.gz")
    content = (tmp_path / "a.txt.gz").read_bytes()
    assert (content[10:16], gzip.decompress(content)) == (b"a.txt\0", b"new")


def test_the_longest_name_can_be_written(tmp_path):
    replace(path := tmp_path / ("n" * 255))
    assert path.read_bytes() == b"new"


def test_a_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as end:
        replace(pipe)
        assert (end.read(), pipe.is_fifo()) == (b"new", True)
