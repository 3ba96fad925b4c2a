"""Bytes become the same text, whole or line by line."""

import pytest

import factsum
from factsum.io.files import read_text
from factsum.io.lines import read_lines

TEXT = "José paid €5.\r\nNúñez did not.\n"
READERS = [read_text, lambda *arguments: "".join(read_lines(*arguments))]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    ("content", "named"),
    [
        (TEXT.encode(), None),
        (TEXT.encode("utf-8-sig"), None),
        (TEXT.encode("utf-8-sig"), "cp1252"),
        (TEXT.encode("utf-16"), None),
        (("\ufeff" + TEXT).encode("utf-16-be"), "utf-16"),
        (TEXT.encode("utf-32"), None),
        (TEXT.encode("utf-16-le"), "utf-16-le"),
        (TEXT.encode("mac-roman"), "mac-roman"),
    ],
)
def test_encodings(tmp_path, read, content, named):
    (tmp_path / "a").write_bytes(content)
    assert read(tmp_path / "a", named) == TEXT


@pytest.mark.parametrize("read", READERS)
def test_bytes_that_fit_no_codec_are_not_guessed_at(tmp_path, read):
    (tmp_path / "a").write_bytes(b"fine\n\x81\xe9\n")
    with pytest.raises(factsum.FactsumError, match="line 2: not valid UTF-8"):
        read(tmp_path / "a")


@pytest.mark.parametrize("codec", ["utf-8", "cp1252"])
def test_the_draft_s_encoding_does_not_garble_the_facts(run, tmp_path, codec):
    draft = "Zed has 14 rooms and is owned by José Núñez.\n".encode("cp1252")
    (tmp_path / "d.txt").write_bytes(draft)
    (tmp_path / "f.csv").write_bytes("name,rooms,owner\nZed,14,José Núñez\n".encode(codec))
    options = ["--facts", tmp_path / "f.csv", "--in-place", "--encoding", "cp1252"]
    assert run("edit", tmp_path / "d.txt", *options).code == 0
    assert (tmp_path / "d.txt").read_bytes() == draft


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\xff\xfe\0\0"])
def test_an_empty_file_logs_nothing(tmp_path, caplog, content):
    (tmp_path / "a.txt").write_bytes(content)
    assert (read_text(tmp_path / "a.txt"), caplog.messages) == ("", [])
