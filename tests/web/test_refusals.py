"""Who is turned away, and what a bad request is told."""

import re
import signal
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.web.guard import MAX_BODY, Access
from tests.web.conftest import TOKEN, Client
from tests.web.test_routes import routes

VERDICT = {"word": "defect", "synset": "bug.n.02", "verdict": "accept"}


def refusal(response):
    return f"{response.status_code} {response.json()['error']}"


@pytest.mark.parametrize(
    ("header", "fault"), [(None, "missing"), ("Bearer nöpe", "wrong"), (f"Basic {TOKEN}", "wrong")]
)
def test_every_route_but_the_health_check_wants_the_token(db, api, header, fault):
    for method, path, _ in routes(api):
        response = api.request(method, path, headers={"Authorization": header})
        if path == "/api/health":
            assert response.status_code == 200
        else:
            assert refusal(response).startswith(f"401 The token is {fault}"), path


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:80"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
@pytest.mark.parametrize("path", ["/", "/api/status"])
def test_another_site_is_refused_even_with_the_token(api, headers, path):
    (name,) = headers
    assert re.match(f"403 .*{name}", refusal(api.get(path, headers=headers)))


@pytest.mark.parametrize(
    ("hosts", "answered"),
    [
        ([], {"localhost", "::1"}),
        (["kb.example"], {"localhost", "::1", "kb.example"}),
        (["0.0.0.0"], {"localhost", "::1", "192.0.2.7"}),
    ],
)
def test_the_names_that_a_server_answers_to(hosts, answered):
    access = Access(TOKEN, hosts=frozenset(hosts))
    assert (
        set(filter(access.answers_to, ["localhost", "::1", "kb.example", "192.0.2.7"])) == answered
    )


def test_a_read_only_server_records_nothing(proposed, read_only_api):
    proposed.review("critter", "bug.n.01", "accept", by="ana")
    before = proposed.reviews()
    for response in (
        read_only_api.post("/api/reviews", json=VERDICT),
        read_only_api.post("/api/claims", json={"synset": "bug.n.02", "by": "ana"}),
        read_only_api.delete("/api/reviews?word=critter&synset=bug.n.01&by=ana"),
    ):
        assert re.match("403 .*--read-only", refusal(response))
    assert proposed.reviews() == before
    assert read_only_api.answer("queue")


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_body_past_the_limit(api, in_chunks):
    body = b'{"text": "' + b"a" * MAX_BODY + b'"}'
    response = api.post("/api/disambiguate", data=iter([body]) if in_chunks else body)
    assert refusal(response).startswith("413 A body may have up to 1,000,000 bytes")


@pytest.mark.parametrize(
    ("call", "body", "expected"),
    [
        ("GET words?text=bugg", None, "404 .*Did you mean bug"),
        ("GET words", None, "400 'text' in the query: Field required"),
        ("GET words?text=bug&pos=thing", None, "400 .*not a part of speech"),
        ("GET queue?min_weight=2", None, "400 'min_weight'"),
        ("GET queue?min-weight=0.5", None, "400 .*no parameter 'min-weight'.*min_weight"),
        ("GET queries/MATCH (n) DETACH DELETE n", None, "404 No query is named"),
        ("GET queries/senses?write=true", None, "400 senses has no parameter 'write'"),
        ("GET queries/hyponyms?synset=bug.n.01&limit=many", None, "400 limit cannot be"),
        (f"GET queries/verdicts?limit={10**20}", None, "400 limit cannot be"),
        ("GET substitute", None, "405 There is no GET /api/substitute"),
        ("GET nothing", None, "404 .*/docs lists the routes"),
        ("POST substitute", b"", "400 The body must be one JSON object"),
        ("POST substitute", b'["a *bug*"]', "400 '0' in the body: .*dictionary"),
        ("POST substitute", b'[{"text": "a *bug*"}, {"text": "a"}]', "400 Request 1 .*No words"),
        ("POST augment", b'{"tokens": ["a"], "labels": []}', '400 There are 0 "labels"'),
        ("POST augment", b'{"text": "a", "protect": ["(a+)+b"]}', "400 'protect"),
        ("POST augment", b"{}", '400 Give .*"text"'),
        ("POST substitute", b"{'text': 'a *bug*'}", "400 .*not valid JSON.*at character 1"),
        ("POST substitute", b'{"text": "a *caf\xe9*"}', "400 .*not UTF-8"),
        ("POST substitute", b'{"text": "a bug"}', "400 No words are marked"),
        ("POST substitute", b'{"text": "a *bug*", "top": 0}', "400 'top' in the body"),
        pytest.param("POST substitute", b"[" * 100_000, "400 .*body", id="deep"),
        ("POST disambiguate", b'{"text": "a bug", "start": 3, "end": 5}', "400 .*cuts a word"),
        ("POST reviews", b'{"word": "a", "synset": "b", "verdict": "yes"}', "400 .*'accept'"),
    ],
)
def test_a_bad_request_is_told_the_cause(db, api, call, body, expected):
    method, route = call.split(" ", 1)
    assert re.match(expected, refusal(api.request(method, f"/api/{route}", data=body)))


def test_no_value_is_a_fault_of_the_server(proposed, api):
    """Each route's own example, with one value changed."""
    schemas = api.get("/openapi.json").json()["components"]["schemas"]
    odd = ["", " ", "\0", "*", "a.n.0", "-1", "1e999", "nan", "9" * 30, "é😀", "²", "x" * 300]
    values = st.sampled_from([*odd, -1, 10**30, 0.5, True, None, [], [1], {}])

    for method, path, about in routes(api):
        listed = [one for one in about.get("parameters", ()) if one["in"] == "query"]
        example = {one["name"]: one["schema"].get("examples", [None])[0] for one in listed}
        if body := about.get("requestBody"):
            schema = body["content"]["application/json"]["schema"]
            schema = schemas[schema.get("oneOf", [schema])[0]["$ref"].split("/")[-1]]
            example = dict.fromkeys(schema["properties"]) | schema["examples"][0]
        if not example:
            continue

        @settings(max_examples=12)
        @given(st.just((method, path, bool(body), example)), st.sampled_from(list(example)), values)
        def check(route, name, value):
            method, path, has_body, example = route
            given = {key: one for key, one in example.items() if one is not None} | {name: value}
            response = api.request(method, path, **{"json" if has_body else "params": given})
            assert response.status_code < 500

        check()


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C as a signal")
def test_the_command_prints_an_address_that_works_and_stops_quietly(db, cli, monkeypatch):
    monkeypatch.delenv("KB_TOKEN", raising=False)
    command = [sys.executable, "-c", "from kb.cli import main; main()", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            printed = re.search(
                r"(http://127.0.0.1:(\d+))/#token=(.{32})$", process.stdout.readline()
            )
            url, port, token = printed.groups()
            assert Client(url, token).answer("synonyms", word="glitch") == ["bug", "error"]
            assert "Give another --port" in cli("serve", "--port", port).stderr
        finally:
            process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].strip() == "Press Ctrl-C to stop."
    assert process.returncode == 0


def test_a_token_that_no_header_can_hold(cli, monkeypatch):
    monkeypatch.setenv("KB_TOKEN", "two wörds")
    assert "KB_TOKEN goes in a header" in cli("serve").stderr
