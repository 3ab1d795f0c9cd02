import pytest

import kb


def verdicts(db):
    return [(review.word, review.verdict) for review in db.reviews()]


def test_the_queue_has_new_words_first_grouped_by_synset(proposed):
    queue = proposed.review_queue()
    assert [proposal.word for proposal in queue] == [
        *("malfunction", "software bug"),
        *("pathogen", "savvy", "critter", "defect"),
    ]
    assert (queue[-1].neighbours, queue[-1].via) == (["hypernym flaw.n.01"], ["bug.n"])


def test_a_proposal_says_what_it_adds(proposed):
    proposed.query(
        "MATCH (word:Word {id: 'typo.n'}), (synset:Synset {name: 'monarch.n.01'}) "
        "CREATE (word)-[:ATTACHED_TO {model: 'default', weight: 0.99}]->(synset)",
        write=True,
    )
    *_, word, sense, twin = proposed.review_queue()
    assert [(one.word, one.adds) for one in (word, sense, twin)] == [
        *(("critter", "word"), ("typo", "sense"), ("defect", "twin"))
    ]
    assert [one.word for one in proposed.review_queue(adds=["sense", "twin"])] == ["typo", "defect"]
    with pytest.raises(kb.InputError, match="no 'synonym'"):
        proposed.review_queue(adds="synonym")


def test_an_export_takes_the_filters_of_the_queue(proposed, cli, tmp_path):
    def exported(*filters):
        cli("export", "tsv", path := tmp_path / "added.tsv", "--min-weight", 0.3, *filters)
        return [line.split("\t")[0] for line in path.read_text().splitlines()[1:]]

    assert exported("--adds", "twin") == ["defect"]
    assert exported("glitch", "--new-only") == ["malfunction", "software bug"]
    assert exported("--below", "animal.n.01", "--pos", "n") == ["critter"]


@pytest.mark.parametrize(
    ("selection", "words"),
    [
        ({"targets": "germs"}, ["pathogen"]),
        ({"targets": ["bug.n.01", "clever"], "min_weight": 0}, ["savvy", "critter", "volkswagen"]),
        ({"targets": "glitch", "new_only": True}, ["malfunction", "software bug"]),
        ({"model": "paper"}, ["malfunction"]),
        ({"limit": 2}, ["malfunction", "pathogen"]),
        ({"targets": "critter"}, []),
        ({"pos": "adjective"}, ["savvy"]),
        ({"lexname": "Noun.Animal"}, ["pathogen", "critter"]),
        ({"lexname": ["noun.animal", "adj.all"], "limit": 2}, ["pathogen", "savvy"]),
        ({"below": "animal.n.01"}, ["critter"]),
        ({"below": ["microbe.n.01", "intelligent.a.01"]}, ["pathogen", "savvy"]),
        ({"below": "entity.n.01", "targets": ["germ", "clever"]}, ["pathogen"]),
        ({"words": ["Defects", "software-bug", "xyzzy"]}, ["software bug", "defect"]),
        ({"words": []}, []),
        ({"in_neighbour": True}, ["defect"]),
        ({"in_neighbour": False, "targets": "glitch"}, ["malfunction", "software bug"]),
    ],
)
def test_the_queue_can_be_narrowed(proposed, selection, words):
    assert [proposal.word for proposal in proposed.review_queue(**selection)] == words


def test_the_queue_counts_what_lies_past_its_limit(proposed, cli):
    queue = proposed.review_queue(limit=2, pos="n")
    assert (len(queue), queue.total) == (2, 5)
    assert proposed.review_queue("critter").total == 0
    assert "Undecided: 5." in cli("review", "--limit", 2, input="aq").output


def test_offensive_words_are_marked_in_a_graph_without_the_marks(rude, cli):
    queue = rude.review_queue()
    assert [one.word for one in queue if one.offensive] == ["fuckup", "misprint"]
    assert {one.name: one.offensive_members for one in queue if one.offensive_members} == {
        "typo.n.01": ["misprint"]
    }
    screen = cli("review", "bug.n.02", "typo.n.01", input="akq").output
    assert "?  fuckup (offensive) 0.99" in screen
    assert "typo, misprint (offensive)" in screen
    assert "fuckup (offensive)" in cli("review", "list").stdout
    assert rude.review_queue("bug.n.02")[0].offensive_members == ["fuckup"]


def test_an_explanation_marks_offensive_words(rude, cli):
    assert "fuckup (offensive) in bug.n.02" in cli("review", "bug.n.02", input="eq").output
    page = cli("explain", "critter", "typo.n.01").output
    assert "critter in typo.n.01" in page and "misprint (offensive)" in page
    assert rude.explain("critter", "typo.n.01").offensive_words == ["misprint"]


def test_a_file_of_words_matches_any_spelling(proposed, cli, tmp_path):
    (words := tmp_path / "words.csv").write_text("word,pos\nSoftware-bug,noun\ndefect,v\n")
    cli("review", "export", sheet := tmp_path / "sheet.tsv", "--words", words)
    (_, row) = sheet.read_text().splitlines()
    assert "software bug" in row


def test_the_walk_and_the_sheet_are_narrowed_alike(proposed, cli, tmp_path):
    (words := tmp_path / "words.txt").write_text("defect\nmalfunction\nsavvy\ncritter\n")
    (targets := tmp_path / "targets.txt").write_text("glitch\nclever\n")
    options = ["--words", words, "--targets", targets, "--not-in-neighbour", "--pos", "n"]
    options += ["--below", "flaw.n.01", "--lexname", "noun.state"]
    assert "Wrote 1 proposals" in cli("review", "export", tmp_path / "a.tsv", *options).stderr
    assert proposed.export_queue(tmp_path / "b.tsv", min_weight=0.85).count == 1
    assert (tmp_path / "a.tsv").read_text() == (tmp_path / "b.tsv").read_text()
    cli("review", *options, input="aaa")
    assert verdicts(proposed) == [("malfunction", "accept")]

    assert "They are adj.all, adv.all" in cli("review", "--lexname", "animals").stderr
    assert "does not name a synset" in cli("review", "--below", "animal").stderr
    assert cli("review", "export", tmp_path / "c.tsv", "--verdicts", "--pos", "n").exit_code == 2
    with pytest.raises(kb.InputError, match="not both"):
        proposed.export_queue(tmp_path / "c.tsv", [], min_weight=0.85)


def test_spellings_of_one_word_come_up_together(proposed):
    with proposed.graph.session() as session:
        session.run(
            """MATCH (synset:Synset {name: 'bug.n.02'})
            UNWIND [['software-bug', 0.95], ['softwarebug', 0.31]] AS row
            CREATE (:Word {id: row[0] + '.n', name: row[0], pos: 'n', in_wordnet: false})
                   -[:ATTACHED_TO {model: 'default', weight: row[1]}]->(synset)"""
        ).consume()
    words = [proposal.word for proposal in proposed.review_queue()]
    assert words[:4] == ["software-bug", "software bug", "softwarebug", "malfunction"]
    for word in words[:3]:
        proposed.review(word, "bug.n.02", "reject")
    assert [review.word for review in proposed.reviews()] == words[:3]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("CDS", "CDS"),
        ("CDS.n", "CDS"),
        ("Software_Bug", "Software Bug"),
        ("Defects", "defect"),
        ("DEFECTS", "defect"),
    ],
)
def test_a_reviewers_capitals_are_kept(proposed, typed, kept):
    proposed.review("cds", "flu.n.01", "reject", new=True)
    proposed.review(typed, "bug.n.02", "accept")
    assert proposed.synset("bug.n.02").accepted == [kept]
    assert proposed.synonyms("glitch")[-1] == kept


def test_review_before_predict_says_what_to_run(db, cli):
    assert "Run `kb predict` first" in cli("review").stderr


def test_each_reviewer_has_one_verdict(proposed, cli):
    cli("review", "accept", "Defects", "bug.n.02", "--by", "ana", "--note", "=1+1")
    cli("review", "related", "defect", "glitch.n.01", env={"KB_REVIEWER": "ben"})
    cli("review", "reject", "defect.n", "error.n.01", "--by", "ana")
    assert [(r.by, r.verdict) for r in proposed.reviews()] == [
        ("ben", "related"),
        ("ana", "reject"),
    ]
    assert proposed.reviews()[0].key == proposed.words("bug.n")[0].senses[1].key

    assert cli("review", "undo", "defect", "bug.n.02", "--by", "ana").exit_code == 0
    assert verdicts(proposed) == [("defect", "related")]
    assert "ana has no verdict" in cli("review", "undo", "defect", "bug.n.02", "--by", "ana").stderr


def test_verdicts_are_listed_by_reviewer_word_or_synset(reviewed, cli):
    def listed(**filters):
        return [(one.word, one.by, one.overruled_by) for one in reviewed.reviews(**filters)]

    assert listed(by=" ana ") == [("defect", "ana", "ben"), ("pathogen", "ana", "ben")]
    assert listed(word="Defect") == [("defect", "ana", "ben"), ("defect", "ben", None)]
    assert listed(synset="germ.n.01", by="ben") == [("pathogen", "ben", None)]
    assert listed(word="defect", synset="germ.n.01") == listed(by="cy") == []
    assert "as in medicine" not in cli("review", "list", "--by", "ana").stdout


def test_a_verdict_can_refuse_to_overrule_what_was_not_seen(proposed):
    pair = ("defect", "bug.n.02")
    first = proposed.review(*pair, "accept", by="ana", note="common", seen=[])
    assert proposed.review(*pair, "accept", by="ana", note="common", seen=[]) == first
    for by, verdict in [("ben", "reject"), ("ben", "accept"), ("ana", "accept")]:
        with pytest.raises(kb.StateError, match="ana has the verdict accept"):
            proposed.review(*pair, verdict, by=by, seen=[])
    assert proposed.reviews() == [first]
    assert proposed.review(*pair, "reject", by="ben", seen=[first.at]) == proposed.reviews()[1]


def test_an_unknown_word_needs_new_and_leaves_with_its_verdict(proposed):
    word = '`it\'s` a "bug"'
    with pytest.raises(kb.NotFound, match="--new"):
        proposed.review(word, "bug.n.02", "accept")
    proposed.review(word, "bug.n.02", "accept", new=True)
    assert proposed.synset("bug.n.02").accepted == [word]
    proposed.undo_review(word, "bug.n.02")
    with pytest.raises(kb.NotFound):
        proposed.words(word)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("glitch", "bug.n.02", "reject"), "already"),
        (("defect", "bug.n.02", "maybe"), "no verdict"),
        (("bug.n.02", "defect", "accept"), "does not name a synset"),
    ],
)
def test_a_verdict_that_means_nothing_is_refused(db, arguments, message):
    with pytest.raises(kb.InputError, match=message):
        db.review(*arguments)


def test_the_walk_takes_one_key_for_each_verdict(proposed, cli):
    screen = cli("review", input="a?lsssnsee the manual\nrq").output
    assert verdicts(proposed) == [
        ("malfunction", "accept"),
        ("software bug", "related"),
        ("defect", "reject"),
    ]
    assert proposed.reviews()[-1].note == "see the manual"
    assert screen.count("a fault in a computer program") == 2  # once more, for its twin
    assert "already in     hypernym flaw.n.01" in screen
    assert "Saved: accept 1, reject 1, related 1. Undecided: 3." in screen
    assert [proposal.word for proposal in proposed.review_queue()] == [
        "pathogen",
        "savvy",
        "critter",
    ]


@pytest.mark.parametrize(
    ("keys", "saved"),
    [
        ("uaruul", [("malfunction", "related")]),
        ("ka", [("pathogen", "accept")]),
        ("kua", [("malfunction", "accept")]),
        ("kssaur", [("critter", "reject")]),
    ],
)
def test_the_walk_skips_and_undoes(proposed, cli, keys, saved):
    cli("review", input=keys)
    assert verdicts(proposed) == saved


def test_verdicts_survive_loads_runs_and_removals(db, files, tmp_path):
    db.review("pathogen", "microbe.n.01", "accept")
    db.review("beetle", "bug.n.01", "reject")
    before = db.reviews()

    db.predict(["bug"], classifier="bayes")
    assert "beetle" not in [proposal.word for proposal in db.synset("bug.n.01").proposals]
    db.remove_model("default")
    db.load_wordnet(files.wordnet)
    (tmp_path / "fewer.tsv").write_text("bug\tglitch\n")
    db.load_ppdb(tmp_path / "fewer.tsv", name="paraphrases")
    db.remove_source("paraphrases")

    assert db.reviews() == before
    assert db.synset("microbe.n.01").accepted == ["pathogen"]
