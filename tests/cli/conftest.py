import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes files into an empty working folder, beside the facts that Zed has 14 rooms."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    write({"f.csv": "name,rooms\nZed,14\n"})
    return write


@pytest.fixture
def fast(run):
    return lambda *arguments, **more: run(*arguments, "--reader", "fast", **more)
