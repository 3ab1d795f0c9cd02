"""Earlier homes and backups open whole. Later code may add to them, and may lose nothing."""

import shutil
from dataclasses import asdict

import pytest

import kb
from tests.release import samples
from tests.release.samples import QUESTIONS, lost, read_files, read_graph


@pytest.fixture(scope="module", params=samples.RELEASES)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def record(release):
    return samples.recorded(release)


@pytest.fixture(scope="module", params=[pytest.param("home", marks=pytest.mark.slow), "backup"])
def opened(request, release, home, tmp_path_factory):
    if request.param == "backup":
        with kb.open(home) as db:
            db.restore(samples.sample(release, samples.BACKUP), overwrite=True)
            yield db
    else:
        with kb.open(samples.unpack_home(release, tmp_path_factory.mktemp(release))) as db:
            db.server.start()  # as `status` starts none
            yield db
            db.server.stop()


@pytest.fixture
def working(opened, encoder_folder):
    """The same with the encoder, which no sample holds."""
    opened.load_encoder(encoder_folder)
    yield opened
    shutil.rmtree(opened.settings.encoder)


def test_every_node_edge_and_property_is_there(opened, record):
    assert list(lost(record["graph"], read_graph(opened))) == []


def test_every_file_of_a_source_is_there(opened, record):
    assert list(lost(record["files"], read_files(opened))) == []


def test_status_lists_everything_as_whole(opened, record):
    def without_status(rows):
        return [{key: row[key] for key in row.keys() - {"status", "changed"}} for row in rows]

    before, now = record["status"], asdict(opened.status())
    assert list(lost(before["counts"], now["counts"])) == []
    for part in ("sources", "computed"):
        assert list(lost(without_status(before[part]), now[part])) == []
        # To be out of date is allowed.
        assert not {row["status"] for row in now[part]} & {"interrupted", "loading", "running"}


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_answer_is_the_releases(opened, record, question):
    assert record["answers"][question]
    assert list(lost(record["answers"][question], QUESTIONS[question](opened))) == []


@pytest.mark.parametrize("model", ["default", "paper"])
def test_a_model_is_explained_by_its_own_classifier_or_not_at_all(working, release, model):
    if (release, model) == ("e4ba7d7", "default"):  # the witnesses have other weights now
        with pytest.raises(kb.StateError, match="Run `kb predict` again"):
            working.explain("malfunction", "bug.n.02")
        return
    found = working.explain("malfunction", "bug.n.02", model=model)
    assert found.withheld is None
    assert found.factors
    assert "glitch" in found.paraphrased_members
    assert found.weight > working.explain("malfunction", "bug.n.01", model=model).weight
    assert "reject" in working.explain("defect", "bug.n.02", model=model).withheld


@pytest.mark.parametrize("inventory", ["default", "published"])
def test_substitutes_draw_on_verdicts_proposals_and_clusters(working, inventory):
    found = working.substitute("She caught a *bug* and had a fever", inventory=inventory, top=100)
    origins = {one.lemma: one.origin for one in found.substitutes}
    assert "review" in origins["superbug"]
    assert {"attachment", "cluster"} <= {origin for some in origins.values() for origin in some}


def test_the_sentence_decides_the_sense(working):
    found = working.substitute("Antibiotics kill the *bug* that causes the disease.")
    assert found.sense == "microbe.n.01"


def test_work_goes_on_and_harms_nothing(working, record):
    options = {"model": "further", "min_weight": 0, "workers": 1}
    try:
        working.predict("bug.n", **options)
        proposed = {(one.word, one.synset) for one in working.proposals(model="further")}
        assert ("malfunction", "bug.n.02") in proposed
        assert ("defect", "bug.n.02") not in proposed  # its latest verdict is reject
        assert list(lost(record["graph"], read_graph(working))) == []
    finally:
        working.remove_model("further")


def test_a_loss_is_noticed_and_an_addition_is_not():
    before = {"node": [{"a": 1}, {"a": 1}], "list": ["x", "y"]}
    assert not list(lost(before, before | {"node": [{"a": 2}, {"a": 1, "b": 2}, {"a": 1}], "c": 3}))
    for change in ({"node": [{"a": 1}]}, {"node": [{"a": 1}, {"b": 1}]}, {"list": ["y", "x"]}):
        assert list(lost(before, before | change))
    assert list(lost(before, {"list": ["x", "y"]})) == ["/node is gone"]
