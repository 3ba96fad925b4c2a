import pytest

import factsum


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Save a file under a name, and read its facts."""
    monkeypatch.chdir(tmp_path)

    def read(name, content, **options):
        data = content.encode() if isinstance(content, str) else content
        (tmp_path / name.partition(":")[0]).write_bytes(data)
        return factsum.read_facts(name, **options)

    return read
