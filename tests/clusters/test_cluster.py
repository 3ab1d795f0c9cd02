import json

import numpy as np
import pytest

import kb
from kb.api.senses import sense_model
from kb.api.sources import word_vectors
from kb.results.clustering import Inventory
from kb_analytics.clusters.affinity import TRACE, affinity
from kb_analytics.clusters.config import ClusterConfig
from kb_analytics.clusters.evidence import ClusterEvidence
from kb_analytics.clusters.meanings import Meanings
from kb_analytics.clusters.subgraph import pull
from kb_analytics.clusters.word_senses import WordSenses

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")

SPECTRAL = ["blend", "paraphrases", "cocluster", "ppdbclus"]
SENSES = [{"insect", "fly", "cockroach"}, {"glitch", "error", "flaw"}, {"germ", "microbe"}]


def paraphrases(db, word):
    query = "MATCH (:Word {id: $id})-[:PARAPHRASE]->(p) WHERE p.junk IS NULL RETURN p.name AS name"
    rows = db.query(query, id=word)
    return sorted({row["name"] for row in rows})


def keeps_apart(found, senses):
    homes = [[at for at, group in enumerate(found) if sense <= group] for sense in senses]
    return all(homes) and len({home[0] for home in homes}) == len(senses)


def test_the_paraphrase_mask(db):
    rows = {row["paraphrase"]: row for row in db.query("mask-paraphrases", targets=["bug.n"])}
    assert [word[:-2] for word in sorted(rows) if not rows[word]["junk"]] == paraphrases(
        db, "bug.n"
    )
    assert set(rows["beetle.n"]["linked"]) == {"insect.n", "volkswagen.n"}
    strong = {r["paraphrase"]: r for r in db.query("mask-paraphrases", min_score=3.0)}
    assert "volkswagen.n" not in strong and strong["beetle.n"]["linked"] == ["insect.n"]


def test_the_member_mask_leaves_out_the_target_and_honours_reviews(db):
    def mask():
        return {row["synset"]: row for row in db.query("mask-members", targets=["bug.n"])}

    glitch = mask()["bug.n.02"]
    assert glitch["members"] == ["error.n", "glitch.n"]
    assert {"malfunction.n", "flaw.n"} <= set(glitch["linked"])
    assert "beetle.n" not in glitch["linked"]  # it paraphrases no lemma but the target

    db.review("malfunction", "bug.n.02", "accept")
    db.review("flaw", "bug.n.02", "reject")
    glitch = mask()["bug.n.02"]
    assert glitch["members"] == ["error.n", "glitch.n", "malfunction.n"]
    assert not {"malfunction.n", "flaw.n"} & set(glitch["linked"])


def test_the_synset_mask(db):
    rows = {row["synset"]: row for row in db.query("mask-synsets", targets=["bug.n"])}
    senses = [name for name, row in rows.items() if row["sense"]]
    assert senses == ["bug.n.01", "bug.n.02", "microbe.n.01", "bug.n.04"]
    assert rows["beetle.n.01"]["related"] == ["bug.n.01"]
    assert rows["animal.n.01"]["related"] == []  # its hypernym lies outside S+(t)


def test_the_matrix_is_the_papers_and_each_mask_has_its_switch(db):
    vectors = word_vectors(db)
    (subgraph,) = pull(db.graph, db.snapshot, ["bug.n"])
    senses = WordSenses.of(sense_model(db), [subgraph.target, *subgraph.weights])
    evidence = ClusterEvidence(subgraph, Meanings(vectors, [subgraph], senses))
    names = [evidence.words[at] for at in evidence.clustered]
    names += [synset.name for synset in evidence.subgraph.synsets]

    def cell(a, b, **masks):
        return affinity(evidence, ClusterConfig("cocluster", **masks))[
            names.index(a), names.index(b)
        ]

    insect, beetle, glitch, error = vectors.of_words(
        ["insect.n", "beetle.n", "glitch.n", "error.n"]
    )
    assert cell("insect.n", "beetle.n") == pytest.approx(insect @ beetle + 1)
    weights = evidence.subgraph.weights
    synset = weights["glitch.n"] * glitch + weights["error.n"] * error
    assert cell("error.n", "bug.n.02") == pytest.approx(error @ synset / np.linalg.norm(synset) + 1)

    unlinked = {
        "pp_mask": ("insect.n", "glitch.n"),
        "ps_mask": ("insect.n", "bug.n.02"),
        "ss_mask": ("bug.n.01", "bug.n.02"),
    }
    for switch in unlinked:
        shown = [m for m, pair in unlinked.items() if cell(*pair, **{switch: False}) > 2 * TRACE]
        assert shown == [switch]


@pytest.mark.parametrize("method", SPECTRAL)
def test_each_method_finds_the_senses_and_loses_no_word(db, groups, method):
    found = groups("bug.n", method=method)
    assert keeps_apart(found, SENSES)
    assert sorted(word for group in found for word in group) == paraphrases(db, "bug.n")

    db.cluster(method=method, k=2, junk=True)
    lost = """
        MATCH (t)-[:PARAPHRASE]->(p)
        WHERE COUNT { (t)-[:HAS_CLUSTER]->()<-[:IN_CLUSTER]-(p) } <> 1
           OR COUNT { (t)-[:HAS_CLUSTER]->() } > 2
        RETURN t.id"""
    assert db.query(lost) == []


def test_clusters_are_named_weighted_and_aligned(db, cli):
    clusters = json.loads(cli("cluster", "bug.n", "--format", "json").stdout)
    germs = next(cluster for cluster in clusters if "germ" in cluster["words"])
    assert germs["definition"] == "a tiny organism that causes disease"
    assert germs["name"] == ", ".join(germs["words"][:3])
    assert germs["weights"] == sorted(germs["weights"], reverse=True)
    assert germs["weights"][-1] > 0 and germs["weights"][0] <= 1
    assert germs["name"] in cli("show", "bug").stdout


def test_the_ways_to_choose_k(groups, answers):
    assert [len(groups("bug.n", k=k)) for k in (1, 3, "7", "synsets")] == [1, 3, 7, 4]
    assert len(groups("critter.n", k=50)) == 3
    by_gold = groups("bug.n", gold=answers)
    assert keeps_apart(by_gold, [{"insect", "fly"}, {"glitch", "flaw"}, {"germ", "virus"}])
    assert len(groups("rule.n", k="nmi", gold=answers)) == 5  # it has no gold, and five synsets


def test_synsets_are_coclustered(db):
    db.cluster("bug.n", method="cocluster", k="synsets")
    query = """
        MATCH (:Word {id: 'glitch.n'})-[:IN_CLUSTER]->()<-[:IN_CLUSTER]-(s:Synset)
        RETURN s.name AS name"""
    assert {"bug.n.02", "typo.n.01"} <= {row["name"] for row in db.query(query)}


def test_wordnet_plus(groups):
    found = groups("bug.n", method="wordnet-plus")
    assert len(found) == 4
    assert {"glitch", "error", "flaw", "defect", "fault", "typo", "misprint"} in found


def test_the_threshold_comes_first(db, groups, files, write, caplog):
    assert {"mouse", "flu"} & set().union(*groups("bug.n", min_score=2.8)) == {"flu"}
    assert groups("bug.n", min_score=9) == []
    assert "No paraphrases that score 9 or more" in caplog.text

    db.load_ppdb(write("plain.tsv", "bug\tinsect\n"))
    db.remove_source("paraphrases")
    with pytest.raises(kb.StateError, match="no scores"):
        db.cluster("bug", min_score=2)


@pytest.mark.parametrize("method", SPECTRAL)
def test_words_with_no_vector_and_few_paraphrases(db, groups, write, method):
    pairs = ["bug zorp", "bug quix", "bug insecte", "blick frob", "snarf frob", "snarf glitch"]
    db.load_ppdb(write("odd.tsv", "".join("\t".join([*p.split(), "n\n"]) for p in pairs)))
    assert groups("blick.n", method=method) == [{"frob"}]
    assert set().union(*groups("snarf.n", method=method)) == {"frob", "glitch"}
    assert {"zorp", "quix"} in groups("bug.n", method=method)
    unplaced = next(cluster for cluster in db.clusters("bug.n") if "zorp" in cluster.words)
    assert (unplaced.name, unplaced.weights) == ("unplaced: quix, zorp", [0, 0])
    if method == "blend":
        assert any({"insect", "insecte"} <= group for group in groups("bug.n", junk=True))


def test_a_rerun_replaces_its_own_clusters_and_no_others(db, groups, edges):
    db.cluster(["bug", "rule.n"])
    groups("bug.n", inventory="coarse", k=2)
    before, coarse, rule = edges(), edges("coarse"), db.clusters("rule.n")
    assert len(groups("bug.n", k=1)) == 1
    assert (db.clusters("rule.n"), edges("coarse")) == (rule, coarse)
    db.cluster("bug.n")
    assert edges() == before

    db.remove_inventory("coarse")
    assert (edges(), edges("coarse")) == (before, [])
    with pytest.raises(kb.NotFound, match="There is default"):
        db.remove_inventory("coarse")


def test_a_whole_run_drops_words_that_lost_their_paraphrases(db, write):
    db.load_ppdb(write("few.tsv", "bug\tinsect\tn\n"))
    db.cluster("rule")
    db.remove_source("paraphrases")
    assert db.cluster() == Inventory("default", words=2, clusters=2)


def test_the_plot_shows_words_and_names(db, cli, tmp_path, write):
    db.load_ppdb(write("odd.tsv", "bug\t$\\frac{a$\tn\n"))
    assert (
        cli("cluster", "bug", "--method", "cocluster", "--plot", tmp_path / "a.svg").exit_code == 0
    )
    picture = (tmp_path / "a.svg").read_text()
    assert all(cluster.name in picture for cluster in db.clusters("bug"))
    assert "microbe.n.01" in picture


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("bugg", "Did you mean bug"),
        ("bug -k 0", "Give a number from 1"),
        ("bug -k many", "Give a number from 1"),
        ("bug -k nmi", "--gold"),
        ("bug --gold missing.xml", "missing.xml"),
        ("bug --min-score nan", "must be a number"),
        ("bug --method wordnet-plus -k 3", "Give it no k"),
        ("bug --vectors other", "--vectors default"),
        ("bug --inventory a/b", "cannot be a name"),
        ("bug --plot a.doc", ".png"),
        ("--plot a.png", "Name them"),
    ],
)
def test_bad_arguments_write_nothing(db, cli, arguments, advice):
    result = cli("cluster", *arguments.split())
    assert (result.exit_code, advice in result.stderr) == (1, True), result.stderr
    assert db.query("MATCH (n:Cluster|Run) RETURN n") == []


def test_the_default_data_reads_as_senses(default_db):
    job = {
        "bug.n": [{"insect", "beetle"}, {"error", "glitch"}, {"germ", "microbe"}, {"microphone"}],
        "bright.a": [{"shiny", "glossy"}, {"smart", "intelligent", "clever"}, {"promising"}],
        "charge.n": [{"cost", "fee"}, {"accusation", "indictment"}, {"load", "cargo"}, {"duty"}],
    }
    default_db.cluster(job, inventory="read-as-senses")
    found = default_db.clusters(job, inventory="read-as-senses")
    default_db.remove_inventory("read-as-senses")
    for word, senses in job.items():
        assert keeps_apart([set(c.words) for c in found if c.word == word], senses)


def test_a_list_of_targets_may_hold_words_that_wordnet_lacks(db, cli, write, caplog):
    path = write("targets.txt", "bug.n\npathogen\n")
    assert cli("cluster", "--targets", path).exit_code == 0
    assert db.clusters("pathogen")
    assert db.read_targets(path) == ["bug.n"]
    assert "WordNet lacks: pathogen (line 2)" in caplog.text
