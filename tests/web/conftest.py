"""Real servers on loopback. Each has a handle of its own, as `kb serve` has."""

import threading
from contextlib import contextmanager
from urllib.parse import quote, urlsplit

import pytest
import requests

import kb
from kb.web.app import http_server, listen
from kb.web.claims import Claims
from kb.web.guard import Access
from tests.chromium import LAPTOP, chromium, new_page  # noqa: F401
from tests.workbench.conftest import glossed, proposed, reviewed, rude  # noqa: F401

TOKEN = "a-token/of+the&tests"


class Client(requests.Session):
    def __init__(self, url, token=TOKEN):
        super().__init__()
        self.url = url
        self.trust_env = False  # no proxy
        self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, path, **options):
        return super().request(method, self.url + path, timeout=120, **options)

    def answer(self, route, body=None, **parameters):
        """The JSON of a call that must succeed: a POST if it has a body."""
        method = "GET" if body is None else "POST"
        response = self.request(method, f"/api/{route}", json=body, params=parameters)
        assert response.status_code == 200, response.text
        return response.json()


@contextmanager
def serving(db, **access):
    with listen("127.0.0.1", 0) as listener:
        server = http_server(db, Access(TOKEN, **access))
        thread = threading.Thread(target=server.run, args=([listener],))
        with Client(f"http://127.0.0.1:{listener.getsockname()[1]}") as client:
            client.app = server.config.app
            thread.start()
            try:
                yield client
            finally:
                server.should_exit = True
                thread.join()


@pytest.fixture(scope="module")
def module_api(home):
    with kb.open(home) as db, serving(db) as client:
        yield client


@pytest.fixture
def api(module_api):
    """One server for a file of tests, with no synset held by an earlier test's reviewer."""
    module_api.app.state.claims = Claims()
    return module_api


@pytest.fixture(scope="module")
def read_only_api(home):
    with kb.open(home) as db, serving(db, read_only=True) as client:
        yield client


@pytest.fixture
def visit(chromium, api):  # noqa: F811
    """Open the printed address as a new user, and go on to a view. Any script's error fails.

    With `beside`, it is a new tab of that page's browser.
    """
    pages, faults, hosts = [], [], set()

    def visit(view="", *, server=api, token=TOKEN, viewport=LAPTOP, beside=None):
        page = beside.context.new_page() if beside else new_page(chromium, viewport)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on(
            "request",
            lambda request: hosts.add(urlsplit(request.url.removeprefix("blob:")).hostname),
        )
        if token and not beside:
            page.goto(f"{server.url}/#token={quote(token, safe='')}")
            page.wait_for_url("**/#/")
        page.goto(f"{server.url}/#/{view}")
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert (faults, hosts) == ([], {"127.0.0.1"})
