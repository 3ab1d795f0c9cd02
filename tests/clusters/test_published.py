import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kb
from kb_loaders.clusters import read_inventory
from kb_loaders.errors import ReadError
from train import blend

CROWD = """\
bug.n :: insects beetle stink_bug
bug.n :: glitch errors bugs
bug.n :: germ virus
bright.a :: smart clever
bright.a :: shiny `quoted`_,_"too"
"""


def test_a_file_as_windows_saves_it(write):
    saved = "\ufeff# my senses\n\n" + CROWD.upper().replace(" :: ", "\t::\t").replace(".A", ".J")
    assert read_inventory(write("b", saved.replace("\n", "\r\n"))) == read_inventory(
        write("a", CROWD)
    )


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("bug.n :: a\nbug :: b\n", "line 2: expected one cluster"),
        ("bug.q :: a\n", "line 1: 'q' is not a part of speech"),
        ("bug.n :: insect, beetle\n", "spaces between them"),
        ('"bug.n :: insect beetle"\n', "no quotes"),
        ("bug.n :: a bug.n :: b\n", "expected one cluster"),
        ("bug.n ::\n\n", "holds no clusters"),
    ],
)
def test_a_faulty_file_is_explained(write, text, advice):
    with pytest.raises(ReadError, match=advice):
        read_inventory(write("bad.gold", text))


def test_any_text_gives_clusters_or_a_message(write):
    @given(st.lists(st.sampled_from(["bug", ".n", " :: ", " ", "_", "\n", "é", ":", "."])))
    def check(pieces):
        try:
            inventory = read_inventory(write("any", "".join(pieces)))
        except ReadError as error:
            assert "any" in str(error)
        else:
            assert all(len(t) > 2 and all(map(all, groups)) for t, groups in inventory.items())

    check()


def test_loading_folds_names_and_aligns(db, cli, write):
    path = write("crowd.gold", CROWD)
    loaded = db.load_clusters(path, name="crowd")
    assert loaded.counts == {"words": 2, "clusters": 5}
    assert loaded.skipped == {"forms of the target itself": 1}
    found = {frozenset(c.words): c.definition for c in db.clusters("bug", inventory="crowd")}
    assert found[frozenset({"insect", "beetle", "stink bug"})] == "a small animal with six legs"
    assert frozenset({"glitch", "error"}) in found
    assert "unchanged" in cli("load", "clusters", path, "--name", "crowd").stdout


def test_reloading_and_removing_leave_nothing_behind(db, write):
    def nodes():
        return db.query("MATCH (n) RETURN labels(n) AS kind, count(*) AS n ORDER BY kind")

    before = nodes()
    db.load_clusters(write("a.txt", CROWD))
    with pytest.raises(kb.InputError, match="line 2"):
        db.load_clusters(write("a.txt", "bug.n :: fly\nnonsense\n"))
    assert len(db.clusters(["bug", "bright"], inventory="a")) == 5

    assert db.load_clusters(write("a.txt", "bug.n :: fly gnat\n")).outcome == "replaced"
    assert [set(c.words) for c in db.clusters(["bug", "bright"], inventory="a")] == [
        {"fly", "gnat"}
    ]
    assert db.query("MATCH (w:Word {name: 'stink bug'}) RETURN w") == []
    db.remove_inventory("a")
    assert nodes() == before


def test_loaded_and_computed_inventories_do_not_overwrite_each_other(db, write):
    path = write("crowd.txt", CROWD)
    db.load_clusters(path)
    db.cluster("bug")
    with pytest.raises(kb.InputError, match="another --inventory"):
        db.cluster("bug", inventory="crowd")
    with pytest.raises(kb.InputError, match="another --name"):
        db.load_clusters(path, name="default")


def test_scores_against_gold_clusters(db, write):
    path = write("crowd.txt", CROWD.replace(" bugs", ""))
    db.load_clusters(path)
    rows = db.evaluate_clusters(gold=path, inventories=["crowd"])
    found = {(row.system, row.measure): row for row in rows if row.data == "gold"}
    assert found["crowd", "f_score"].score == found["crowd", "f_score"].coverage == 1
    assert found["one cluster", "v_measure"].score == 0
    assert found["blend", "v_measure"].score > 0.7 > found["blend", "v_measure"].shuffled


def test_the_grid_and_its_summary(db, cli, answers):
    grid = db.evaluate_clusters(coinco=answers, min_scores=[3.0], grid=True)
    assert len(grid) == 2 + 2 * 3 * (1 + 2 + 8)  # baselines, and thresholds by rules by masks
    assert db.query("MATCH (n:Cluster|Run) RETURN n") == []

    command = ["--coinco", answers, "--semeval", answers, "--min-score", 3, "--format", "json"]
    summary = json.loads(cli("evaluate", "clusters", *command).stdout)
    rows = {(row["data"], row["system"], row["k"]): row for row in summary}
    best = rows["coinco", "cocluster", "nmi"]
    assert best["dev"] == max(r.dev for r in grid if (r.system, r.k) == ("cocluster", "nmi"))
    assert best["score"] > best["shuffled"] + 0.2 and 0.8 < best["coverage"] < 1
    assert rows["semeval", "blend", "nmi"]["dev"] is None
    assert ("coinco", "mean of the grid", "synsets") in rows


def test_evaluation_needs_data(db, cli):
    assert "--coinco" in cli("evaluate", "clusters").stderr


def test_the_seed_moves_only_the_shuffled_control(db, answers):
    one, other = (
        db.evaluate_clusters(coinco=answers, min_scores=[], grid=True, seed=seed) for seed in (0, 1)
    )
    assert [(row.dev, row.score) for row in one] == [(row.dev, row.score) for row in other]
    assert [row.shuffled for row in one] != [row.shuffled for row in other]


def test_the_blend_can_be_fitted_again(db, write, answers):
    crowd = list(blend.from_crowd(db, write("crowd.txt", CROWD + "arm.n :: limb\n")))
    assert [example.evidence.subgraph.target for example in crowd] == ["arm.n", "bug.n"]
    weights, bias = blend.fit(crowd, list(blend.from_coinco(db, answers)))
    fitted, merged = (blend.agreement(crowd, weights | {"bias": b})[1] for b in (bias, 99))
    assert fitted > merged
