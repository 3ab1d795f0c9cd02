"""The routes give what the commands print, and follow the knowledge base as it changes."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from kb.results.table import plain
from kb.web import claims
from tests.web.conftest import Client

DOCS = Path(__file__).parents[2] / "docs" / "serve.md"
SENTENCE = "She caught a *bug* and had a fever"


def as_sent(result):
    return json.loads(json.dumps(plain(result)))


def routes(api):
    paths = api.get("/openapi.json").json()["paths"]
    return [(method.upper(), path, paths[path][method]) for path in paths for method in paths[path]]


def test_look_ups_are_those_of_python(proposed, api):
    db = proposed
    assert api.answer("words", text="Bugs", pos="n") == as_sent(db.words("bug.n"))
    assert api.answer("show", text="bug") == as_sent(db.words("bug"))
    assert api.answer("show", text="bug.n.02") == as_sent(db.synset("bug.n.02"))
    assert api.answer("synset", text=db.words("bug.n")[0].senses[1].key)["name"] == "bug.n.02"
    assert api.answer("synonyms", word="bug", pos="n", sense=2) == ["glitch", "error"]
    assert "malfunction" in api.answer("synonyms", word="bug", sense="bug.n.02", min_weight=0.5)
    assert api.answer("queries/hyponyms", synset="flaw.n.01", limit=1)[0]["synset"] == "bug.n.02"
    assert api.answer("queue", target=["germ", "bright.s.03"]) == as_sent(
        db.review_queue(["germ", "bright.s.03"])
    )
    assert api.answer("similarity", a="beetle", b="mice", measure="wup") == as_sent(
        db.similarity("beetle", "mice", measure="wup")
    )
    assert as_sent(db.explain("pathogen", "germ.n.01")) == api.answer(
        "explain", word="pathogen", synset="germ.n.01"
    )
    assert api.answer("find", text="a printed error") == as_sent(db.find("a printed error"))
    entry = {"word": "firefly", "definition": "a beetle that glows"}
    assert api.post("/api/place", json=entry).json() == as_sent(db.place(**entry))
    assert api.answer("completions", prefix="Bu", limit=1) == ["bug"]
    assert api.get("/api/queue?limit=1").headers["X-Total-Count"] == "6"


def test_no_request_trains(db, api, monkeypatch):
    db.predict("bug.n", classifier="bayes", model="paper", workers=1)
    for table in db.settings.derived.glob("Trained.*"):
        table.unlink()
    api.app.state.db.close()  # and forget what it has opened
    monkeypatch.setattr("kb_analytics.attachments.fitting.train", None)
    pair = {"word": "pathogen", "synset": "germ.n.01", "model": "paper"}
    for parameters in (pair, pair | {"train": True}):
        response = api.get("/api/explain", params=parameters)
        assert response.status_code == 409
        assert "kb explain" in response.json()["error"]


def test_health_answers_while_every_worker_thread_is_busy(db, api, monkeypatch):
    workers = 40  # as many as the framework has
    arrived, finish = threading.Semaphore(0), threading.Event()
    monkeypatch.setattr(api.app.state.db, "status", lambda: arrived.release() or finish.wait())

    def ask(route):
        with Client(api.url) as client:
            return client.answer(route)

    with ThreadPoolExecutor(workers + 1) as pool:
        try:
            calls = [pool.submit(ask, "status") for _ in range(workers + 1)]
            assert all(arrived.acquire(timeout=120) for _ in range(workers))
            assert ask("health") == {"status": "ok"}
            assert not arrived.acquire(blocking=False)  # the last call still waits for a thread
            assert not any(call.done() for call in calls)
        finally:
            finish.set()


def test_health_gives_up_on_a_neo4j_that_hangs(db, api, monkeypatch):
    finish = threading.Event()
    with monkeypatch.context() as hanging:
        hanging.setattr("kb.web.health.PATIENCE", 0.1)
        hanging.setattr(api.app.state.db, "query", lambda *_, **__: finish.wait())
        status = api.get("/api/health").status_code
        finish.set()
    assert (status, api.get("/api/health").status_code) == (503, 200)


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"pos": "a"}, {"savvy"}),
        ({"lexname": "noun.animal"}, {"pathogen", "critter"}),
        ({"below": ["animal.n.01", "bright.s.03"]}, {"critter", "savvy"}),
        ({"word": ["software-bug", "savvy"]}, {"software bug", "savvy"}),
        ({"in_neighbour": True}, {"defect"}),
    ],
)
def test_the_queue_has_the_terminals_filters(proposed, api, filters, words):
    assert {proposal["word"] for proposal in api.answer("queue", **filters)} == words


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("disambiguate", {"text": "😀 The spy bugged the telephone"}),
        ("disambiguate", {"text": "They charge a fee", "start": 5, "end": 11, "pos": "v"}),
        ("substitute", {"text": SENTENCE}),
        ("substitute", {"Text": SENTENCE, "candidates": ["germ", "glitch"]}),
    ],
)
def test_a_line_of_input_gets_the_commands_answer(db, api, cli, route, body):
    printed = cli(route, "--input", "-", "--format", "json", input=json.dumps(body)).stdout
    assert api.answer(route, body) == json.loads(printed)


@pytest.mark.parametrize(
    ("route", "bodies"),
    [
        ("disambiguate", [{"text": "The spy bugged the telephone"}, {"text": "a *bug*"}]),
        ("substitute", [{"text": SENTENCE, "top": 2}, {"text": "a *bright* child"}]),
        ("augment", [{"text": "A clever child", "min_score": 0}, {"tokens": ["a", "bug"]}]),
        ("augment", []),
    ],
)
def test_a_list_of_requests_gets_a_list_of_answers(db, api, route, bodies):
    answers = api.request("POST", f"/api/{route}", json=bodies).json()
    assert answers == [api.answer(route, body) for body in bodies]


def test_tokens_keep_their_labels(db, api):
    body = {"tokens": ["clever", "child", "saw", "bugs"], "labels": ["O", "B-X", "O", "O"]}
    found = api.answer("augment", body | {"rate": 1, "min_score": 0, "protect": [[2, 4]]})
    (variant,) = found["variants"]
    assert variant["tokens"][0] != "clever" and variant["tokens"][1:] == body["tokens"][1:]
    assert variant["labels"] == body["labels"]


def test_each_variant_follows_from_its_edits(db, api):
    text = "😀 An insect ran to the bright child, who caught a bug."
    found = api.answer("augment", {"text": text, "n": 3, "rate": 1, "min_score": 0})
    assert found["text"] == text
    assert len({variant["text"] for variant in found["variants"]} - {text}) > 1
    for variant in found["variants"]:
        edited = text
        for edit in reversed(variant["edits"]):
            assert text[edit["start"] : edit["end"]] == edit["old"]
            edited = edited[: edit["start"]] + edit["new"] + edited[edit["end"] :]
        assert edited == variant["text"]
        assert any(edit["sense"] and edit["score"] for edit in variant["edits"])


def test_a_verdict_is_recorded_seen_and_taken_back(proposed, api):
    pair = {"word": "malfunction", "synset": "bug.n.02", "by": "ana"}
    recorded = api.answer("reviews", pair | {"verdict": "accept", "note": "of a machine"})
    assert [recorded] == as_sent(proposed.reviews()) == api.answer("reviews")
    assert "malfunction" in api.answer("synonyms", word="glitch")
    assert api.delete("/api/reviews", params=pair).status_code == 200
    assert proposed.reviews() == []
    assert api.delete("/api/reviews", params=pair).status_code == 404


def test_of_verdicts_at_once_one_finds_the_pair_undecided(proposed, api):
    def judge(by):
        verdict = {"word": "defect", "synset": "bug.n.02", "verdict": "accept", "seen": []}
        with Client(api.url) as client:
            return client.post("/api/reviews", json=verdict | {"by": by})

    with ThreadPoolExecutor(4) as pool:
        first, *others = sorted(pool.map(judge, "abcd"), key=lambda answer: answer.status_code)
    assert [(one.status_code, one.json()["reviews"]) for one in others] == 3 * [
        (409, [first.json()])
    ]
    assert api.answer("reviews", by=first.json()["by"]) == [first.json()]
    assert api.answer("reviews", by="e") == []


def test_a_download_is_the_exports_file_with_anyones_or_one_reviewers_words(
    reviewed, api, tmp_path
):
    reviewed.review("malfunction", "bug.n.02", "accept", by="ana")
    reviewed.review("malfunction", "bug.n.02", "accept", by="cy")
    for format in ("tsv", "elasticsearch"):
        path = getattr(reviewed, f"export_{format}")(tmp_path / format).path
        everyones = api.get("/api/export", params={"format": format})
        assert everyones.content == path.read_bytes()
        assert "attachment" in everyones.headers["Content-Disposition"]
    for by, words in [("ana", ["malfunction"]), ("ben", ["pathogen"]), ("dee", [])]:
        rows = api.get("/api/export", params={"by": by}).text.splitlines()[1:]
        assert [row.split("\t")[0] for row in rows] == words
    assert "malfunction" in api.get("/api/export?format=lmf&base=a:1&by=ana").text
    assert "pathogen" not in api.get("/api/export?format=solr&by=ana").text
    assert api.get("/api/export?format=ewe").status_code == 409


def test_another_programs_load_and_verdict_are_seen(db, api, tmp_path):
    def substitutes():
        found = api.answer("substitute", {"text": "a *glitch* in the program", "top": 100})
        return {substitute["lemma"] for substitute in found["substitutes"]}

    assert not {"maxim", "goose"} & substitutes()
    db.review("maxim", "bug.n.02", "accept")
    assert "maxim" in substitutes()
    (tmp_path / "more.tsv").write_text("glitch\tgoose\tn\t5\n")
    db.load_ppdb(tmp_path / "more.tsv")
    assert "goose" in substitutes()


def test_a_synset_is_held_until_its_reviewer_moves_on_or_the_lease_ends(db, api, monkeypatch):
    def holder(synset, by):
        return api.answer("claims", {"synset": synset, "by": by})["by"]

    assert (holder("bug.n.02", "ana"), holder("glitch.n.01", "ben")) == ("ana", "ana")
    assert (holder("bug.n.01", "ana"), holder("bug.n.02", "ben")) == ("ana", "ben")
    assert api.delete("/api/claims", params={"by": "ben"}).ok
    assert holder("bug.n.02", "ana") == "ana"
    monkeypatch.setattr(claims, "LEASE", 0)
    api.delete("/api/claims", params={"by": "ana"})
    assert (holder("bug.n.02", "ben"), holder("bug.n.02", "ana")) == ("ben", "ana")


def test_two_at_one_synset_are_both_told(db, api):
    def claim(by, **more):
        return api.answer("claims", {"synset": "bug.n.02", "by": by, **more})

    assert claim("ana") == {"by": "ana", "yours": True, "others": []}
    assert claim("ana", tab="another") == {"by": "ana", "yours": False, "others": ["ana"]}
    assert claim("ana")["others"] == []
    assert claim("ben", stay=True) == {"by": "ana", "yours": False, "others": ["ana"]}
    assert claim("ana") == {"by": "ana", "yours": True, "others": ["ben"]}


def test_clients_at_once_each_get_their_own_answer(db, api):
    texts = [f"a *{word}* here" for word in ("bug", "rule", "charge", "run")] * 8

    def ask(text):
        with Client(api.url) as client:
            return client.answer("substitute", {"text": text})

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ask, texts)) == as_sent(db.substitute(texts))


def test_every_route_is_documented_and_none_is_lost(api):
    documented = re.findall(r"^\| `(GET|POST|DELETE) (\S+)`", DOCS.read_text("utf-8"), re.M)
    assert sorted(documented) == sorted((method, path) for method, path, _ in routes(api))


def test_an_empty_knowledge_base_is_healthy_and_says_what_to_do(empty_db, api):
    assert api.answer("health") == {"status": "ok"}
    response = api.get("/api/words?text=bug")
    assert response.status_code == 409
    assert "kb load" in response.json()["error"]


def test_a_block_reaches_the_next_call(proposed, api, read_only_api):
    pair = {"word": "flu", "other": "influenza"}
    assert read_only_api.post("/api/blocks", json=pair).status_code == 403
    made = api.post("/api/blocks", json=pair | {"by": "ana"}).json()
    assert (api.answer("blocks"), api.answer("synonyms", word="flu")) == ([made], [])
    assert api.delete("/api/blocks", params=pair).json() == [made]
    assert api.delete("/api/blocks", params=pair).status_code == 404
    assert api.answer("synonyms", word="flu") == ["influenza"]
