"""A real Neo4j of the tests' own, holding the small lexicon in tests/lexicon."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import kb
from kb.cli import main
from kb_cypher import silent
from kb_loaders import encoder, network
from tests.hosts import serving

settings.register_profile("kb", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("kb")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

# The user's own server is never the tests' server.
for variable in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
    os.environ.pop(variable, None)


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """The tests' KB_HOME. Name one in KB_TEST_HOME to keep its server running between runs."""
    kept = os.environ.get("KB_TEST_HOME")
    folder = Path(kept) if kept else tmp_path_factory.mktemp("home")
    yield folder
    if not kept:
        kb.open(folder).server.end()


@pytest.fixture(autouse=True)
def own_home(home, monkeypatch):
    monkeypatch.setenv("KB_HOME", str(home))


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """The test lexicon's files."""
    from tests.lexicon import write_all

    return write_all(tmp_path_factory.mktemp("lexicon"))


@pytest.fixture
def empty_db(home):
    with kb.open(home) as db:
        wipe(db)
        yield db


@pytest.fixture
def db(home, files, loaded_at, encoder_folder):
    """The test lexicon, loaded again whenever a test has written to it."""
    with kb.open(home) as db:
        if not db.settings.encoder.exists():
            shutil.copytree(encoder_folder, db.settings.encoder)
        if last_write(db) not in loaded_at:
            wipe(db)
            db.load_wordnet(files.wordnet)
            db.load_ppdb(files.paraphrases)
            db.load_vectors(files.vectors, name="default")
            db.load_semcor(files.semcor)
            loaded_at.add(last_write(db))
        yield db


@pytest.fixture(scope="session")
def encoder_folder(tmp_path_factory):
    """The real sentence encoder, from the model hub or its cache."""
    folder = tmp_path_factory.mktemp("encoder")
    encoder.install(encoder.download(silent), folder)
    return folder


@pytest.fixture
def no_encoder(db, tmp_path):
    """The test lexicon in a home that lacks the encoder."""
    db.settings.encoder.rename(tmp_path / "encoder")
    yield db
    shutil.rmtree(db.settings.encoder, ignore_errors=True)
    shutil.move(tmp_path / "encoder", db.settings.encoder)


@pytest.fixture(scope="session")
def loaded_at():
    return set()


@pytest.fixture(scope="session")
def default_db():
    """A knowledge base with the default data, in the home that KB_DEFAULT_DATA_HOME names."""
    if not (folder := os.environ.get("KB_DEFAULT_DATA_HOME")):
        pytest.skip("set KB_DEFAULT_DATA_HOME to a home in which `kb load` has run")
    with kb.open(folder) as db:
        yield db


@pytest.fixture
def cli():
    """Run `kb` with these arguments. A traceback fails the test."""

    def run(*arguments, **options):
        return CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )

    return run


@pytest.fixture
def host(tmp_path, monkeypatch):
    """A web server to download from, with no pause between attempts."""
    monkeypatch.setattr(network, "PAUSES", [0] * len(network.PAUSES))
    with serving(tmp_path / "site") as found:
        yield found


@pytest.fixture
def gensim():
    return pytest.importorskip("gensim.models", reason="gensim has no wheel for this Python")


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the gold data, which may not be redistributed, is not beside the checkout")
    return SHARED_DATA


def wipe(db):
    with db.graph.session() as session:
        session.run("MATCH (n) DETACH DELETE n").consume()
    for folder in (db.settings.vectors, db.settings.lists):
        shutil.rmtree(folder, ignore_errors=True)


def last_write(db):
    with db.graph.session() as session:
        session.run("RETURN 1").consume()
        return session.last_bookmarks().raw_values
