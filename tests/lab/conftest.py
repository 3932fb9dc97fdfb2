import platformdirs
import pytest

from tests.lab.helpers import BOTS, DUEL


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A designer's folder, with some bots and a pack in it, and a cache for journals."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    (tmp_path / "mine.py").write_text(BOTS, encoding="utf-8")
    (tmp_path / "duel.toml").write_text(DUEL, encoding="utf-8")
    return tmp_path
