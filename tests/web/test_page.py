"""Looking up, the Text page and the API page, in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

import kb
from tests.web.conftest import TOKEN, serving
from tests.web.pages import MARKUP, PHONE, asks, button, copied, go, held, is_uncovered, reviewing


def test_a_word_is_found_and_explored_by_keyboard(proposed, visit):
    page = visit()
    expect(page.get_by_role("heading", name="WordNet and its paraphrases")).to_be_visible()
    page.keyboard.type("/Bu")
    expect(page.get_by_role("option").first).to_contain_text("bug")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    noun = page.locator("article").first
    expect(noun.locator(".senses > li").nth(1)).to_contain_text("bug, glitch, error")
    expect(noun.locator(".clusters")).to_contain_text("virus, germ ≈ microbe.n.01")
    assert page.url.endswith("/#/word/bug")

    page.get_by_role("button", name="why pathogen in microbe.n.01").press("Enter")
    expect(noun.locator(".evidence:visible")).to_contain_text(re.compile("members.*germ"))
    noun.get_by_role("link", name="bug.n.02").first.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("bug.n.02")
    expect(page.locator("main")).to_contain_text("typo.n.01")


def test_a_shared_address_asks_for_the_token_and_then_shows_its_page(db, visit):
    page = visit("word/mice", token=None)
    for token, then in [("nöpe", "not this server's"), (TOKEN, "a small animal with a long tail")]:
        page.get_by_label("Token").fill(token)
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_contain_text(then)


def test_waiting_failing_and_finding_nothing(db, visit):
    page = visit("word/bugg")
    expect(page.locator(".empty")).to_contain_text("no word 'bugg'. Did you mean bug")

    call = held(page, "show", page.get_by_role("link", name="bug", exact=True).click)
    expect(page.get_by_role("status")).to_have_text("Loading…")
    call.abort()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("heading", level=1).first).to_have_text("bug")

    expect(reviewing(visit, "ana").locator(".empty")).to_contain_text("Run kb predict first")


def test_an_entry_says_how_a_form_was_read_and_copies_a_sense(db, visit):
    page = visit("word/mice")
    expect(page.locator("main")).to_contain_text("Reading “mice” as mouse (noun).")
    go(page, "word/saw")
    expect(page.locator("main")).to_contain_text("Reading “saw” also as see (verb).")
    go(page, "word/Glitch.n")
    expect(page.get_by_role("heading", level=1)).to_have_text("glitch")
    expect(page.locator("main")).not_to_contain_text("Reading")
    assert copied(page, button(page, "Copy")) == "bug, glitch, error"


def test_on_a_phone_why_opens_in_view_and_back_returns_to_it(proposed, visit):
    proposed.explain("pathogen", "microbe.n.01")  # which may train, as the page never does
    page = visit("word/bug", viewport=PHONE)
    why = page.get_by_role("button", name="why pathogen")
    why.evaluate("why => why.scrollIntoView(false)")
    why.click()
    reasons = page.locator(".evidence:visible")
    expect(reasons).to_contain_text("How it was weighed")
    assert is_uncovered(page, reasons)

    scroll = page.evaluate("scrollY")
    reasons.get_by_role("link", name="germ").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("germ")
    page.go_back()
    expect(reasons.get_by_role("link", name="germ")).to_be_focused()
    assert page.evaluate("scrollY") == scroll > 0


def test_offensive_words_are_marked_wherever_they_show(rude, visit):
    page = reviewing(visit, "ana")
    asks(page, "fuckup offensive")
    page.keyboard.press("a")
    expect(page.locator(".history")).to_contain_text("fuckup offensive")
    expect(page.locator(".card .members")).to_contain_text("fuckup offensive")
    for view in ("verdicts", "synset/bug.n.02", "word/fuckup"):
        go(page, view)
        expect(page.locator("main article")).to_contain_text(re.compile("fuckup (can be )?offen"))
    go(page, "review?target=typo")
    expect(page.locator(".card .members")).to_contain_text("typo, misprint offensive")


def tagged(visit, text, **options):
    page = visit("text", **options)
    box = page.get_by_label("Text", exact=True)
    box.fill(text)
    box.press("Control+Enter")
    return page, box


def test_a_substitute_is_put_in_and_undo_keeps_what_was_typed_since(db, visit):
    text = f"😀 {MARKUP}. An insect crawled over the leaf."
    page, box = tagged(visit, text)
    page.get_by_role("button", name="insect bug.n.01").press("Enter")
    expect(page.locator("aside")).to_contain_text("a small animal with six legs")
    page.locator(".substitutes").get_by_role("button", name=re.compile("^bug ")).press("Enter")
    changed = text.replace("An insect", "A bug")
    expect(box).to_have_value(changed)
    expect(page.locator(".tagged")).to_contain_text("😀 <img")
    assert page.locator("main img").count() == 0
    assert copied(page, button(page, "Copy")) == changed

    box.fill(f"A bug bit. {changed} And more")
    page.reload()
    expect(box).to_have_value(f"A bug bit. {changed} And more")
    button(page, "Undo").click()
    expect(box).to_have_value(f"A bug bit. {text} And more")
    expect(button(page, "Undo")).to_be_disabled()


def test_undo_finds_its_replacement_or_leaves_the_text(db, visit):
    undone = """async ([text, now]) => {
        const { apply, revert } = await import("./page/replacements.js");
        const start = text.indexOf("insect");
        return revert(now, apply(text, [{ start, end: start + 6, new: "bug" }])[1]) ?? null;
    }"""
    page = visit()
    for text, now, expected in [
        ("insect", "bug here", "insect here"),
        ("the insect", "Look at the bug, there", "Look at the insect, there"),
        ("a bug, a insect, a bug", "a bug, a bug, a bug!", "a bug, a insect, a bug!"),
        ("the insect crawled", "the bugle crawled", None),
        ("the insect crawled", "the fly crawled past a bug", None),
    ]:
        assert page.evaluate(undone, [text, now]) == expected


def test_substitutes_leave_the_focus_alone_and_their_word_in_view(db, visit):
    text = "The child ran fast. " * 4 + "An insect crawled over the leaf."
    page, box = tagged(visit, text, viewport=PHONE)
    word = page.get_by_role("button", name="insect bug.n.01")
    word.evaluate("word => word.scrollIntoView(false)")
    call = held(page, "substitute", word.click)
    assert is_uncovered(page, word)
    page.keyboard.type("/ice")
    call.continue_()
    page.locator(".substitutes").wait_for()
    page.keyboard.type(" cream")
    expect(page.get_by_role("combobox")).to_have_value("ice cream")
    expect(box).to_have_value(text)

    button(page, "Close").click()
    expect(page.locator(".substitutes")).to_have_count(0)
    expect(word).to_be_focused()


def test_a_route_can_be_tried_from_its_description(db, visit, api):
    page = visit()
    page.goto(f"{api.url}/docs")

    def sent(title, **values):
        route = page.locator("details", has=page.get_by_text(title, exact=True))
        route.locator("summary").click()
        for label, value in values.items():
            field = route.locator(f"label:has(> span:text-is('{label}')) > :last-child")
            (field.select_option if label == "name" else field.fill)(value)
        button(route, "Send").click()
        return route.locator("pre")

    expect(sent("GET /api/synonyms")).to_contain_text('"glitch"')
    expect(sent("GET /api/export")).to_contain_text("word\tpos")
    rows = sent("GET /api/queries/{name}", name="hyponyms", synset="microphone.n.01")
    expect(rows).to_contain_text("bug.n.04")


def test_every_example_of_a_route_is_answered(proposed, api):
    proposed.explain("principle", "rule.n.01")  # which may train
    description = api.get("/openapi.json").json()
    for path, methods in description["paths"].items():
        for method, about in methods.items() if "{" not in path else ():
            examples = {
                one["name"]: one["schema"].get("examples") for one in about.get("parameters", ())
            }
            body = None
            if "requestBody" in about:
                schema = about["requestBody"]["content"]["application/json"]["schema"]
                name = schema.get("oneOf", [schema])[0]["$ref"]
                (body,) = description["components"]["schemas"][name.split("/")[-1]]["examples"]
            response = api.request(method, path, params=examples, json=body)
            assert response.ok, (method, path, response.text)


@pytest.fixture
def bundle_api(db, tmp_path):
    db.export_bundle(tmp_path / "bundle")
    with kb.open(bundle=tmp_path / "bundle") as bundled, serving(bundled) as client:
        yield client


def test_a_bundle_serves_what_needs_no_neo4j_and_the_rest_says_so(bundle_api, visit):
    assert bundle_api.answer("health")["status"] == "ok"
    page = reviewing(visit, "ana", server=bundle_api)
    main, refusal = page.locator("main"), "needs the knowledge base"
    expect(main.locator(".empty")).to_contain_text(refusal)
    expect(page.locator(".keys")).to_be_hidden()
    for view, text in [("word/bug", "glitch"), ("verdicts", refusal)]:
        go(page, view)
        expect(main).to_contain_text(text)
    go(page, "synset/bug.n.02")
    page.get_by_label("Word", exact=True).fill("defect")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text(f"Not saved. This {refusal}")


def test_a_synset_shows_who_rejected_a_word(reviewed, visit):
    expect(visit("synset/bug.n.02").locator("main")).to_contain_text("defect (ben)")


def test_a_word_that_is_offensive_in_a_synset_is_marked_there(rude, visit):
    expect(visit("word/typo").locator("main")).to_contain_text("misprint offensive")


def test_every_view_fits_a_phone(reviewed, visit):
    page = reviewing(visit, "ana", viewport=PHONE)
    asks(page, "Does")
    views = {"review": ".desk", "word/bug": ".senses", "synset/bug.n.02": "aside form"}
    views |= {"text": "textarea", "verdicts": ".verdicts li", "api": "details"}
    for view, part in views.items():
        go(page, view)
        page.locator(part).first.wait_for()
        page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], view
