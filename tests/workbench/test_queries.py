import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kb
from kb_analytics.attachments.background import Background
from kb_analytics.embeddings.vectors import Vectors
from kb_cypher import library
from kb_cypher.named import NamedQuery, named_queries

SCANS = ("AllNodesScan", "NodeByLabelScan", "AllRelationshipsScan", "RelationshipTypeScan")


def rows(db, name, *columns, **parameters):
    found = [tuple(row[column] for column in columns) for row in db.query(name, parameters)]
    return [value for (value,) in found] if len(columns) == 1 else found


def drawn(db, name, **parameters):
    return {node["name"] for path in rows(db, name, "path", **parameters) for node in path[::2]}


def operators(plan):
    yield plan["operatorType"]
    for child in plan.get("children", ()):
        yield from operators(child)


@pytest.mark.parametrize("name", named_queries())
def test_each_query_uses_an_index(db, name):
    query = named_queries()[name]
    with db.graph.session() as session:
        plan = session.run(f"EXPLAIN {query.text}", query.defaults).consume().plan
    steps = " ".join(operators(plan))
    assert "Index" in steps or "db.index.fulltext" in query.text
    assert not [scan for scan in SCANS if scan in steps]


def test_a_printed_query_runs_as_it_stands(reviewed, cli):
    text = cli("query", "proposals", "-p", "word=Bugs", "-p", "min_weight=0.5", "--print").stdout
    assert "$" not in text
    assert reviewed.query(text) == reviewed.query("proposals", word="bug", min_weight=0.5) != []


def test_a_printed_value_stays_text(db):
    echo = NamedQuery("echo", "", {"text": ""}, "RETURN $text AS text")
    pieces = st.sampled_from(['"', "'", "\\", "u0022", "`", "$text", "\n// ", "é", "😀", "\0"])

    @given(st.lists(pieces, max_size=6).map("".join))
    def check(text):
        assert db.query(echo.inline({"text": text})) == [{"text": text}]

    check()


def test_the_extended_synset_is_the_one_that_models_are_trained_on(db):
    snapshot = db.snapshot
    rows = db.query("extended-synset", synsets=list(snapshot.synsets))
    background = Background(snapshot, Vectors.none(), Vectors.none(), snapshot.is_junk)
    ours = zip(*background.extended.nonzero(), strict=True)
    assert {(row["synset"], word) for row in rows for word in row["words"]} == {
        (snapshot.synsets[synset], snapshot.words[word]) for synset, word in ours
    }


def test_the_extended_synsets_differ(db):
    def words(name, synset):
        return rows(db, name, "words", synsets=[synset])[0]

    names = ["bug", "defect", "error", "fault", "flaw", "glitch", "misprint", "typo"]
    assert words("extended-synset", "bug.n.02") == [f"{name}.n" for name in names]
    assert words("extended-synset", "snore.v.01") == ["snore.v"]
    assert words("extended-synset-plus", "snore.v.01") == ["sleep.v", "slumber.v", "snore.v"]
    assert "intelligent.a" in words("extended-synset-plus", "smart.s.01")


def test_senses_and_members_honour_reviews(reviewed):
    assert rows(reviewed, "senses", "rank", "synset", word="pathogen") == [(None, "microbe.n.01")]
    assert rows(reviewed, "senses", "synset", word="defect") == ["flaw.n.01"]
    assert rows(reviewed, "synset", "word", "status", synset="glitch.n.01") == [
        *[(word, "member") for word in ("bug", "error", "glitch")],
        *[(word, "proposed") for word in ("malfunction", "software bug")],
    ]
    assert rows(reviewed, "synset", "word", "status", synset="germ.n.01")[-1] == (
        "pathogen",
        "accepted",
    )


def test_proposals_count_once_and_honour_reviews(reviewed):
    assert rows(reviewed, "proposals", "word", "weight", word="bug") == [
        ("malfunction", 0.95),
        ("critter", 0.55),
        ("software bug", 0.4),
    ]
    reviewed.review("savvy", "smart.s.01", "related")
    assert rows(reviewed, "new-words", "word") == ["malfunction", "pathogen", "critter"]
    assert reviewed.query("coverage") == [
        {"pos": "n", "senses": 3, "accepted": 1, "synsets": 3, "new_words": 3}
    ]


def test_a_paraphrase_counts_once_whichever_sources_hold_it(db, tmp_path):
    (tmp_path / "more.tsv").write_text("pathogen\tgerm\tn\t5\n")
    db.load_ppdb(tmp_path / "more.tsv")
    found = rows(db, "paraphrases", "paraphrase", "weight", "sources", word="pathogen")
    assert found[0] == ("germ", 1.0, ["more", "paraphrases"])
    assert [word for word, *_ in found] == ["germ", "microbe", "virus", "bug"]


def test_each_paraphrase_fits_a_sense_or_none(reviewed):
    by_sense = dict(rows(reviewed, "paraphrases-by-sense", "synset", "paraphrases", word="bug"))
    assert by_sense["bug.n.02"] == ["error", "glitch", "malfunction", "software bug"]
    assert by_sense["microbe.n.01"] == ["germ", "microbe", "pathogen"]
    fitting = {word for words in by_sense.values() for word in words}
    rest = set(rows(reviewed, "paraphrases-without-sense", "paraphrase", word="bug", junk=True))
    assert {"defect", "volkswagen"} <= rest
    assert rest == set(rows(reviewed, "paraphrases", "paraphrase", word="bug")) - fitting
    near = dict(rows(reviewed, "paraphrases-without-sense", "paraphrase", "near", word="bug"))
    assert (near["defect"], near["beetle"]) == (
        ["broader than bug.n.02"],
        ["narrower than bug.n.01"],
    )


def test_paraphrases_without_a_sense_are_no_junk_and_weigh_enough(proposed):
    def found(**parameters):
        return dict(
            rows(proposed, "paraphrases-without-sense", "paraphrase", "weight", **parameters)
        )

    mark = "MATCH (w:Word {name: 'regulaton'}) SET w.junk = $junk"
    proposed.query(mark, junk="unknown", write=True)
    assert "regulaton" in found(word="rule", junk="true").keys() - found(word="rule", junk="false")
    proposed.query(mark, junk=None, write=True)
    weights = found()
    middle = sorted(weights.values())[len(weights) // 2]
    heavy = {word: weight for word, weight in weights.items() if weight >= middle}
    assert found(min_weight=middle) == heavy != weights
    assert found(min_proposal=0.7).keys() - weights.keys() == {"critter", "defect", "software bug"}


def test_offensive_words_are_marked(proposed):
    """`bug` offends in one sense alone, and `defect` is proposed away from its offensive one."""
    mark = """MATCH (word:Word)-[sense:IN_SYNSET]->(synset)
        WHERE word.id IN ['defect.n', 'germ.n'] OR [word.id, synset.name] = ['bug.n', 'bug.n.01']
        SET sense.offensive = $mark"""

    def marked(name, column="word", **parameters):
        return [
            value
            for value, is_so in rows(proposed, name, column, "offensive", **parameters)
            if is_so
        ]

    with proposed.graph.session() as session:
        session.run(mark, mark=True).consume()
        try:
            assert marked("synset", synset="bug.n.01") == ["bug"]
            assert (
                marked("synset", synset="bug.n.02") == marked("proposals", word="bug") == ["defect"]
            )
            assert marked("senses", "synset") == ["bug.n.01"]
            assert set(marked("paraphrases", "paraphrase")) == {"defect", "germ"}
            assert marked("paraphrases-without-sense", "paraphrase", min_proposal=1) == ["defect"]
            assert marked("paraphrases-by-sense", "offensive") == [["defect"], ["germ"]]
            assert marked("clusters", "offensive") == [["germ"]]
            assert "flaw.n.01" in drawn(proposed, "draw-word", word="glitch")
            proposed.review("defect", "bug.n.02", "accept", by="ana")
            proposed.review("defect", "bug.n.02", "reject", by="ben")
            assert marked("verdicts") == marked("disagreements") == ["defect"]
        finally:
            session.run(mark, mark=None).consume()


def test_a_word_has_the_senses_that_it_was_accepted_for(proposed):
    def found():
        return (
            rows(proposed, "proposals", "word", word="malfunction"),
            rows(proposed, "paraphrases-by-sense", "synset", word="malfunction"),
            "bug" in rows(proposed, "paraphrases-without-sense", "paraphrase", word="malfunction"),
            [proposal.word for proposal in proposed.review_queue("malfunction")],
        )

    for reviewer in ("ana", "ben"):
        proposed.review("malfunction", "bug.n.02", "accept", by=reviewer)
    undecided = ["defect", "software bug"]
    assert found() == (undecided, ["bug.n.02"], False, undecided[::-1])  # the new word first
    proposed.review("malfunction", "bug.n.02", "reject", by="cy")
    assert found() == ([], [], True, [])


def test_paths_through_the_taxonomy(reviewed):
    def path(word, other):
        return rows(reviewed, "path", "synset", word=word, other=other)

    assert path("beetle", "mice") == ["beetle.n.01", "bug.n.01", "animal.n.01", "mouse.n.01"]
    assert path("pathogen", "virus") == ["microbe.n.01", "virus.n.01"]
    assert path("glitch", "error") == ["bug.n.02"]
    assert path("glitch", "snore") == []
    assert path("Bugs.v", "bug") == ["annoy.v.01"]
    assert path("bug.v", "beetle") == []
    assert path("bug%1:26:00::", "typo.n.01") == ["bug.n.02", "typo.n.01"]
    assert rows(reviewed, "hypernyms", "distance", "synset", synset="typo.n.01") == [
        (1, "bug.n.02"),
        (2, "flaw.n.01"),
        (3, "entity.n.01"),
    ]
    assert rows(reviewed, "hyponyms", "synset", synset="flaw.n.01") == ["bug.n.02", "typo.n.01"]
    assert rows(reviewed, "entailment-chains", "chain") == [["snore.v.01", "sleep.v.01"]]


@pytest.mark.parametrize(
    ("text", "synsets"),
    [
        ("insects with two wings", ["fly.n.01"]),
        ('"wings" (two\\ WITH ~', ["fly.n.01"]),
        ("insect not", []),
        ("light That,", ["dazzling.s.01", "shiny.s.01"]),
        ("NOT", ["firmly.r.01"]),
        ("definition:*", []),
        ("", []),
    ],
)
def test_a_search_takes_plain_words(db, text, synsets):
    assert sorted(rows(db, "search-definitions", "synset", text=text)) == synsets


def test_sentences_clusters_and_verdicts(reviewed):
    assert rows(reviewed, "sentences", "word", "sentence", synset="bug.n.04") == [
        ("bug", "The spy planted a bug under the telephone .")
    ]
    assert rows(reviewed, "clusters", "words", "synset") == [(["virus", "germ"], "microbe.n.01")]
    assert rows(reviewed, "verdicts", "word", "verdict", "by") == [
        ("pathogen", "accept", "ben"),
        ("defect", "reject", "ben"),
    ]
    assert rows(reviewed, "disagreements", "word", "in_favour", "against", "verdict") == [
        ("defect", ["ana"], ["ben"], "reject"),
        ("pathogen", ["ben"], ["ana"], "accept"),
    ]


@pytest.mark.parametrize(
    ("verdicts", "stands"),
    [
        ({"ana": "accept", "ben": "reject", "cy": "related"}, ("reject", "ben")),
        ({"ana": "accept", "ben": "related"}, ("related", "ben")),
        ({"ana": "accept", "ben": "accept"}, ("accept", "ana")),
    ],
)
@pytest.mark.parametrize("order", [iter, reversed])
def test_of_reviews_at_one_time_the_most_cautious_stands(proposed, verdicts, stands, order):
    review = {"word": "defect", "synset": proposed.synset("bug.n.02").id, "at": "2020-01-02T00:00Z"}
    tied = [review | {"by": by, "verdict": verdicts[by]} for by in order(verdicts)]
    proposed.graph.write("review/record", rows=tied)
    assert rows(proposed, "verdicts", "verdict", "by") == [stands]
    assert ("defect" in proposed.synonyms("glitch")) == (stands[0] == "accept")


def test_one_file_says_which_review_stands():
    def files_with(pattern):
        files = library.FOLDER.rglob("*.cypher")
        found = (file for file in files if re.search(pattern, file.read_text("utf-8")))
        return {file.relative_to(library.FOLDER).as_posix() for file in found}

    # The others list every review or place, and choose none.
    assert files_with(r"(ORDER BY .*|max\(\w+)\.at\b") == {
        "review/latest.cypher",
        "review/all.cypher",
        "review/new-senses.cypher",
        "queries/places.cypher",
    }
    assert files_with(r"\b_review\b") == {"review/latest.cypher"}, "it would capture this variable"


def test_every_use_of_the_latest_review_is_spelt_out():
    for file in library.FOLDER.rglob("*.cypher"):
        query = library.text(str(file.relative_to(library.FOLDER).with_suffix("")))
        assert not re.search("latest_(review|verdict)", library.COMMENT.sub("", query)), file


def test_pictures_honour_reviews(reviewed):
    word = drawn(reviewed, "draw-word", word="bug")
    assert {"bug.n.02", "glitch", "malfunction", "pathogen", "virus, germ"} <= word
    assert not {"defect", "volkswagen"} & word
    assert drawn(reviewed, "draw-word", word="critter") >= {"critter", "bug.n.01", "insect", "bug"}
    assert drawn(reviewed, "draw-synset", synset="bug.n.02") == {
        *("bug.n.02", "flaw.n.01", "typo.n.01"),
        *("bug", "glitch", "error", "malfunction", "software bug"),
    }
    assert drawn(reviewed, "draw-hypernyms", word="pathogen") == {
        *("pathogen", "microbe.n.01", "microorganism.n.01", "entity.n.01")
    }


def test_a_picture_has_the_one_verdict_that_stands_and_an_accepted_senses_members(reviewed):
    for name, parameters in [
        ("draw-word", {"word": "pathogen"}),
        ("draw-word", {"word": "germ"}),
        ("draw-synset", {"synset": "germ.n.01"}),
        ("draw-hypernyms", {"word": "pathogen"}),
    ]:
        edges = [edge for path in rows(reviewed, name, "path", **parameters) for edge in path[1::2]]
        reviews = [(edge["verdict"], edge["by"]) for edge in edges if edge["type"] == "REVIEWED"]
        assert reviews == [("accept", "ben")], name
    assert drawn(reviewed, "draw-word", word="pathogen") == {
        *("pathogen", "microbe.n.01", "germ", "bug")
    }


def test_a_small_picture_keeps_what_matters_most(proposed):
    nothing = dict.fromkeys(("members", "proposals"), 0)
    assert drawn(proposed, "draw-synset", synset="bug.n.02", neighbours=0, **nothing) == {
        *("bug.n.02", "flaw.n.01")
    }
    assert drawn(proposed, "draw-word", senses=3, members=0, proposals=1, clusters=0) == {
        *("bug", "bug.n.01", "bug.n.02", proposed.words("bug.v")[0].senses[0].name, "malfunction")
    }
    assert drawn(proposed, "draw-hypernyms", word="typo", steps=1) == {
        *("typo", "typo.n.01", "bug.n.02")
    }


def test_the_smallest_picture_has_every_accepted_word(reviewed):
    reviewed.review("bug", "typo.n.01", "accept")
    nothing = dict.fromkeys(("members", "proposals"), 0)
    assert drawn(reviewed, "draw-word", senses=0, clusters=0, **nothing) == {
        *("bug", "typo.n.01", "microbe.n.01", "pathogen")
    }
    assert "pathogen" in drawn(reviewed, "draw-synset", synset="microbe.n.01", **nothing)
    assert drawn(reviewed, "draw-hypernyms", senses=0, steps=0) == {"bug", "typo.n.01"}


def test_a_cluster_of_one_word_is_not_drawn(proposed):
    assert drawn(proposed, "draw-clusters") == {
        *("bug", "virus, germ", "virus", "germ", "microbe.n.01")
    }
    proposed.query("MATCH (:Word {id: 'germ.n'})-[edge:IN_CLUSTER]->() DELETE edge", write=True)
    assert "virus, germ" not in drawn(proposed, "draw-word") | drawn(proposed, "draw-clusters")


def test_the_list_names_every_query(db, cli):
    listed = json.loads(cli("query", "--format", "json").stdout)
    assert [query["name"] for query in listed] == list(named_queries())
    assert all(query["summary"].endswith(".") for query in listed)


def test_parameters_and_values_become_json(db, cli):
    query = """
        MATCH (w:Word {name: $name})-[sense:IN_SYNSET]->() RETURN w, sense, $n + 1 AS n,
        date('2020-01-02') AS day, $text AS text"""
    options = ("-p", "name=snore", "-p", "n=2", "-p", "text=NaN", "--format", "json")
    (row,) = json.loads(cli("query", "-", *options, input=query).stdout)
    assert (row["w"]["id"], row["sense"]["type"], row["sense"]["rank"]) == (
        "snore.v",
        "IN_SYNSET",
        1,
    )
    assert (row["n"], row["day"], row["text"]) == (3, "2020-01-02", "NaN")


@pytest.mark.parametrize(
    "query",
    [
        "MATCH (w:Word) SET w.name = ''",
        "CALL () { CREATE (:Note) } IN TRANSACTIONS",
        "DROP INDEX word_name",
    ],
)
def test_a_query_cannot_write_unless_allowed(db, query):
    with pytest.raises(kb.InputError, match="--write"):
        db.query(query)


def test_a_mistyped_name_gets_a_warning(db, cli):
    result = cli("query", "MATCH (s:synset)-[:HYPERNIM]->(h) RETURN h.nmae, s.zzxqy, id(s)")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.splitlines() == [
        "The graph has no label 'synset'. Did you mean Synset?",
        "The graph has no property 'nmae'. Did you mean name?",
        "The graph has no property 'zzxqy'.",
        "The graph has no relationship 'HYPERNIM'. Did you mean HYPERNYM?",
        "No results.",
    ]
    assert cli("query", "MATCH (s:Synset)-[:HYPERNYM]->(h) RETURN h.name").stderr == ""


def test_a_query_can_write_if_allowed(db):
    db.query("CREATE (:Note {text: $text})", text="hello", write=True)
    assert db.query("MATCH (n:Note) RETURN n.text AS text") == [{"text": "hello"}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sneses"], "Did you mean senses"),
        (["senses", "-p", "lemma=bug"], "It takes word"),
        (["senses", "-p", "bug"], "NAME=VALUE"),
        (["new-words", "-p", "limit=many"], "such as 50"),
        (["paraphrases-without-sense", "-p", "junk=2"], "true or false"),
        (["mask-synsets", "-p", "targets=[1]"], "no word '1'"),
        (["MATCH (w:Word RETURN w"], "Invalid input"),
        (["RETURN $x"], "-p name=value"),
        (
            ["MATCH (a), (b), (c), (d) RETURN max(a.id + b.id + c.id + d.id)", "--timeout", "0.2"],
            "--timeout",
        ),
    ],
)
def test_a_bad_query_gets_a_plain_message(db, cli, arguments, message):
    result = cli("query", *arguments)
    assert result.exit_code != 0
    assert message in result.stderr
