"""An open page outlives `kb serve` and Neo4j, each of which is really stopped."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.conftest import TOKEN, Client
from tests.web.pages import asks, button, go, press, reviewing, verdicts
from tests.workbench.conftest import PROPOSALS, PROPOSE

pytestmark = pytest.mark.slow


@contextmanager
def kb_serve(*options, port=0, **variables):
    command = [sys.executable, "-c", "from kb.cli import main; main()", "serve", *options]
    command += ["--port", str(port)]
    environment = os.environ | {"KB_TOKEN": TOKEN} | variables
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            printed = re.search(r"http://127.0.0.1:(\d+)", process.stdout.readline())
            with Client(printed[0]) as client:
                client.port = printed[1]
                yield client
        finally:
            process.kill()


def test_a_review_goes_on_after_a_restart_and_stops_at_a_read_only_one(proposed, visit):
    with kb_serve() as server:
        page = reviewing(visit, "ana", server=server)
        asks(page, "malfunction")
        page.keyboard.type("nkept\n")
    page.keyboard.press("a")
    expect(page.get_by_role("alert").first).to_contain_text("not known whether this was saved")

    with kb_serve(port=server.port, KB_TOKEN="another"):
        page.keyboard.press("a")
        page.get_by_label("Token").fill("another")
        page.keyboard.press("Enter")
        asks(page, "software bug")

    with kb_serve("--read-only", port=server.port, KB_TOKEN="another"):
        page.keyboard.press("r")
        expect(page.locator("main")).to_contain_text("Not saved. This server was started with")
        page.reload()
        asks(page, "software bug")
        expect(button(page, "a accept")).to_be_disabled()
        page.keyboard.press("a")
        press(page, ("s", "pathogen"))

        go(page, "verdicts")
        expect(page.locator(".verdicts")).to_contain_text("malfunction")
        expect(button(page, "Change")).to_have_count(0)
        with page.expect_download():
            button(page, "Download").click()
        go(page, "synset/bug.n.02")
        expect(page.locator(".members")).to_contain_text("+malfunction")
        expect(button(page, "Add")).to_have_count(0)
    assert verdicts(proposed) == [("malfunction", "accept", "ana", "kept")]


def test_a_review_goes_on_after_neo4j_was_down(db, visit, api):
    db.query(PROPOSE, rows=PROPOSALS, write=True)
    address = db.graph.address
    # Named by its address, it is not started again by the next call.
    with kb_serve(NEO4J_URI=address.uri, NEO4J_PASSWORD=address.password) as server:
        page = reviewing(visit, "ana", server=server)
        asks(page, "malfunction")
        press(page, ("a", "software bug"))
        page.keyboard.type("nkept\n")
        db.server.stop()
        assert server.get("/api/health").status_code == 503
        assert address.uri in server.get("/api/reviews").json()["error"]
        page.keyboard.press("r")
        expect(page.locator("main")).to_contain_text("not known whether this was saved")
        page.keyboard.press("s")
        expect(page.locator(".card")).to_contain_text("the next proposal cannot be shown")
        page.keyboard.press("a")

        assert api.answer("health") == {"status": "ok"}  # which starts its own private server
        button(page, "Try again").click()
        asks(page, "pathogen")
        press(page, ("u", "software bug"), ("r", "pathogen"))
        assert server.answer("health") == {"status": "ok"}
        assert len(api.answer("reviews")) == 2
    assert verdicts(db) == [
        ("malfunction", "accept", "ana", None),
        ("software bug", "reject", "ana", "kept"),
    ]
