import json
import shutil

import pytest

import kb
from kb.api.sources import word_vectors
from kb.loading.source import SourceNode
from kb_cypher import Writer
from tests.loaders.test_wordnet import LMF


def ask(db, query, **parameters):
    with db.graph.session() as session:
        return session.run(query, parameters).values()


def paraphrases(db, source):
    query = "MATCH (a)-[:PARAPHRASE {source: $source}]->(b) WHERE a.id < b.id RETURN a.id, b.id"
    return sorted(map(tuple, ask(db, query, source=source)))


def table(folder, text, name="mine.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def review(db, word):
    query = """MATCH (w:Word {id: $word}), (s:Synset {name: 'rule.n.01'})
               CREATE (w)-[:REVIEWED {verdict: 'accept', by: 'me', at: '2024'}]->(s)"""
    ask(db, query, word=word)


class Interrupted(Exception):
    pass


def interrupt(db, at):
    def progress(task, done, total):
        if task == at:
            db.progress = lambda *_: None
            raise Interrupted

    db.progress = progress
    return pytest.raises(Interrupted)


def test_the_graph_has_the_documented_shape(db):
    query = """MATCH (w:Word {id: 'bug.n'})-[sense:IN_SYNSET {rank: 1}]->(s)-[up:HYPERNYM]->(h),
                     (h)-[:HYPONYM]->(s), (w)-[p:PARAPHRASE]->(:Word {id: 'insect.n'}),
                     (t)-[a:ATTESTS {word: 'insect'}]->(s)
               RETURN properties(w), properties(sense), s {.*, id: null}, h.name, up.instance,
                      p.weight = round(p.score / 5, 6), t.tokens[a.start..a.end]"""
    ((word, sense, synset, *rest),) = ask(db, query)
    assert word.pop("inflections") == ["bugs"]
    assert word == {"id": "bug.n", "name": "bug", "pos": "n", "in_wordnet": True}
    assert sense == {"forms": ["bug"], "key": "bug%1:05:00::", "rank": 1, "count": 4}
    assert synset == {
        "id": None,
        "name": "bug.n.01",
        "pos": "n",
        "satellite": False,
        "lemmas": ["bug", "insect", "creepy-crawly"],
        "definition": "a small animal with six legs",
        "examples": ["a bug crawled over the leaf", "insects buzzed in the garden"],
        "lexname": "noun.animal",
    }
    assert rest == ["animal.n.01", False, True, ["insects"]]


def test_loading_the_same_data_again_changes_nothing(db, files, tmp_path):
    everything = "MATCH (n) RETURN elementId(n), properties(n), COUNT { (n)--() } ORDER BY n"
    before = ask(db, everything)
    results = [
        db.load_wordnet(
            shutil.make_archive(tmp_path / "wn", kind, *files.wordnet.parents[:1], "wordnet")
        )
        for kind in ("zip", "gztar")
    ]
    results += [db.load_ppdb(files.paraphrases), db.load_semcor(files.semcor)]
    results.append(db.load_vectors(files.vectors, name="default"))
    assert {result.outcome for result in results} == {"unchanged"}
    assert ask(db, everything) == before


def test_a_source_replaces_only_itself_and_reviews_outlive_it(db, tmp_path):
    others = paraphrases(db, "paraphrases")
    db.load_ppdb(table(tmp_path, "rule,edict\nrule,fiat\n"))
    review(db, "edict.n")
    hostile = "=`x`'}) detach delete n //"
    assert db.load_ppdb(table(tmp_path, f"rule,{hostile}\n")).outcome == "replaced"
    assert paraphrases(db, "mine") == [(f"{hostile}.n", "rule.n")]
    db.remove_source("mine")
    assert paraphrases(db, "mine") == []
    assert paraphrases(db, "paraphrases") == others
    left = "MATCH (w:Word) WHERE w.name IN $names RETURN w.id, COUNT { (w)-[:REVIEWED]->() }"
    assert ask(db, left, names=["edict", "fiat", hostile]) == [["edict.n", 1]]


def test_a_failed_load_leaves_the_earlier_version(db, tmp_path):
    db.load_ppdb(table(tmp_path, "rule,edict\n"))
    with pytest.raises(kb.InputError, match="line 2"):
        db.load_ppdb(table(tmp_path, "rule,fiat\nrule,decree,n,high\n"))
    with interrupt(db, "Writing paraphrases"):
        db.load_ppdb(table(tmp_path, "rule,fiat\n"))
    in_use = """MATCH (s:Source {name: 'mine'}), (:Word {id: 'rule.n'})-[p:PARAPHRASE]->(w)
                WHERE p.load = s.load RETURN s.status, w.id"""
    assert ask(db, in_use) == [["loading", "edict.n"]]
    db.load_ppdb(tmp_path / "mine.csv")
    assert ask(db, in_use) == [["complete", "fiat.n"]]
    assert paraphrases(db, "mine") == [("fiat.n", "rule.n")]


def cut_short(monkeypatch, at):
    """Stop a load just before it first sets this property of its source."""
    set_properties = SourceNode._set

    def failing(source, **properties):
        if at in properties:
            monkeypatch.setattr(SourceNode, "_set", set_properties)
            raise Interrupted
        set_properties(source, **properties)

    monkeypatch.setattr(SourceNode, "_set", failing)
    return pytest.raises(Interrupted)


def test_half_a_load_is_announced_once_and_swept_by_the_next_writer(db, cli, tmp_path, monkeypatch):
    db.load_ppdb(table(tmp_path, "rule,edict\n"))
    with cut_short(monkeypatch, "checksum"):
        db.load_ppdb(table(tmp_path, "rule,fiat\n"))
    assert len(paraphrases(db, "mine")) == 2
    assert cli("show", "rule").stderr.count("Loading mine is under way or was cut short") == 1

    db.query("RETURN 1", write=True)
    assert paraphrases(db, "mine") == [("edict.n", "rule.n")]
    assert ask(db, "MATCH (w:Word {name: 'fiat'}) RETURN w") == []
    assert "Loading mine was cut short" in cli("status").output

    assert db.load_ppdb(table(tmp_path, "rule,edict\n")).outcome == "unchanged"
    assert "cut short" not in cli("status").output


@pytest.mark.parametrize(("at", "key"), [("checksum", "bug"), ("status", "newer")])
def test_vectors_cut_short_are_those_that_the_source_names(db, tmp_path, monkeypatch, at, key):
    with cut_short(monkeypatch, at):
        db.load_vectors(table(tmp_path, "newer 1 0\n"), name="default")
    assert key in word_vectors(db).rows


def test_vectors_swapped_by_a_killed_load_are_refused_then_put_back(db, tmp_path, monkeypatch):
    with monkeypatch.context() as killed, cut_short(killed, "checksum"):
        killed.setattr("kb.loading.vectors.settle", lambda *_: None)
        db.load_vectors(table(tmp_path, "newer 1 0\n"), name="default")
    with kb.open() as fresh, pytest.raises(kb.StateError, match=r"other vectors.*kb load vectors"):
        fresh.substitute("a *bug*")
    db.query("RETURN 1", write=True)
    assert "bug" in word_vectors(db).rows


def test_an_interrupted_wordnet_is_unusable_until_loaded_again(empty_db, files):
    with interrupt(empty_db, "Writing senses"):
        empty_db.load_wordnet(files.wordnet)
    with pytest.raises(kb.StateError, match="kb load"):
        empty_db.load_ppdb(files.paraphrases)
    counts = empty_db.load_wordnet(files.wordnet).counts
    query = "RETURN COUNT { (:Synset) }, COUNT { ()-[:IN_SYNSET]->() }"
    assert ask(empty_db, query) == [[counts["synsets"], counts["senses"]]]


def test_a_large_write_is_indexed_afterwards(db):
    def indexes():
        return set(db.graph.one("schema/index-names")["names"])

    before = indexes()
    with Writer(db.graph, batch=1).unindexed(nodes=2):
        assert "synset_definition" in before - indexes()
    assert indexes() == before


def test_a_second_wordnet_needs_the_first_gone(db, tmp_path):
    other = table(tmp_path, LMF, "oewn.xml")
    with pytest.raises(kb.StateError, match=r"another WordNet.*review export"):
        db.load_wordnet(other)
    for name in ("paraphrases", "semcor"):
        db.remove_source(name)
    review(db, "law.n")
    with pytest.raises(kb.StateError, match="under reviews"):
        db.remove_source("wordnet")
    ask(db, "MATCH ()-[r:REVIEWED]->() DELETE r")
    db.remove_source("wordnet")
    db.load_wordnet(other)
    assert ask(db, "MATCH (w:Word) RETURN w.id ORDER BY w.id") == [["goose.n"], ["goosy.a"]]


def test_glosses_find_their_synsets_by_name_or_key(db, tmp_path):
    rows = "Synset;Gloss;Example\nbug.n.01;A pest.;\nbright%3:00:03:intelligent:00;;So bright!\n"
    loaded = db.load_glosses(table(tmp_path, rows + "gone.n.01;Nothing;\n"))
    assert sum(loaded.skipped.values()) == 1
    query = (
        "MATCH (t {source: 'mine'})-[:ATTESTS]->(s) RETURN s.name, t.kind, t.tokens ORDER BY s.name"
    )
    assert ask(db, query) == [
        ["bright.s.03", "example", ["So", "bright", "!"]],
        ["bug.n.01", "gloss", ["A", "pest", "."]],
    ]


def test_synset_vectors(db, tmp_path):
    nasari = table(tmp_path, "bn:00000007n__Bug 1 0\nbn:00000008n__Other 0 1\n", "nasari.txt")
    with pytest.raises(kb.InputError, match="--synsets"):
        db.load_vectors(nasari)
    ((bug,),) = ask(db, "MATCH (s:Synset {name: 'bug.n.01'}) RETURN s.id")
    db.load_vectors(nasari, synsets=table(tmp_path, f"bn:00000007n,wn:{bug.replace('-', '')}\n"))
    assert list(word_vectors(db, "nasari").rows) == [bug]
    db.remove_source("nasari")
    assert [path.name for path in (db.settings.home / "vectors").iterdir()] == ["default"]


def test_vectors_survive_a_bad_file_and_come_back_when_lost(db, files, tmp_path):
    with pytest.raises(kb.InputError):
        db.load_vectors(table(tmp_path, "a 1 0\nb 1\n"), name="default")
    assert "bug" in word_vectors(db).rows
    shutil.rmtree(db.settings.home / "vectors")
    db.load_vectors(files.vectors, name="default", contexts=files.vectors)
    assert word_vectors(db).contexts is not None


def test_the_command_reports_what_it_skipped(db, cli, tmp_path):
    path = table(tmp_path, "rule,edict\nrule,rules\n", "My pairs.csv")
    assert cli("load", "ppdb", path).stdout.splitlines() == [
        "my-pairs: loaded 2 rows, 2 paraphrases, 1 new words",
        "  skipped 1: forms of one word",
    ]
    (again,) = json.loads(cli("load", "ppdb", path, "--format", "json").stdout)
    assert again["outcome"] == "unchanged"


def test_mistakes_get_a_plain_message(db, cli, files):
    for arguments, message in [
        (["load", "ppdb", "missing.tsv"], "Cannot find missing.tsv"),
        (["load", "glosses", "missing.tsv"], "Cannot read"),
        (["load", "wordnet", files.paraphrases], "another WordNet"),
        (["load", "semcor", files.paraphrases, "--name", "x"], "not in SemCor's form"),
        (["load", "ppdb", files.paraphrases, "--name", "semcor"], "Give another --name"),
        (["load", "vectors", files.vectors, "--name", "../up"], "cannot be a name"),
        (["remove", "source", "nothing"], "No source is named"),
    ]:
        result = cli(*arguments)
        assert result.exit_code == 1
        assert message in result.stderr
