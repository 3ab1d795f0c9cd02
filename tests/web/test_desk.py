"""Reviewing on the page: nothing is lost, and nothing is recorded that nobody meant."""

from playwright.sync_api import expect

from kb.web import claims
from tests.web.pages import (
    MARKUP,
    PHONE,
    asks,
    button,
    go,
    held,
    is_uncovered,
    press,
    reviewing,
    verdicts,
)


def test_a_review_with_the_terminals_keys(proposed, visit):
    proposed.explain("malfunction", "bug.n.02")  # which trains, as a review never does
    page = reviewing(visit, MARKUP)
    asks(page, "malfunction")
    expect(page.locator("aside.evidence")).to_contain_text("glitch")
    page.keyboard.press("n")
    page.keyboard.type(f"{MARKUP} rare\n")
    press(page, ("a", "software bug"), ("r", "pathogen"), ("u", "software"), ("l", "pathogen"))
    assert verdicts(proposed) == [
        ("malfunction", "accept", MARKUP, f"{MARKUP} rare"),
        ("software bug", "related", MARKUP, None),
    ]
    expect(page.locator(".history q")).to_have_text(f"{MARKUP} rare")
    assert page.locator("main img").count() == 0
    press(page, ("k", "savvy"), ("s", "critter"), ("q", "Stopped"))
    expect(page.locator(".card")).to_contain_text(
        "Saved: accept 1, reject 0, related 1. 4 wait in all"
    )


def test_a_note_begun_while_a_verdict_is_saving_goes_with_the_next(proposed, visit):
    page = reviewing(visit, "ana", "?word=malfunction,defect")
    note = page.get_by_label("Note")
    asks(page, "malfunction")
    for then in ("defect", "That was the last one"):
        call = held(page, "reviews", lambda: page.keyboard.press("a"))
        page.keyboard.type("narchaic, ")
        call.continue_()
        asks(page, then)
        page.keyboard.type("rare, unusual\n")
        expect(note).to_have_value("archaic, rare, unusual")
    assert verdicts(proposed) == [
        ("malfunction", "accept", "ana", None),
        ("defect", "accept", "ana", "archaic, rare, unusual"),
    ]


def test_a_note_stays_with_its_proposal(proposed, visit):
    page = reviewing(visit, "ana", "?word=malfunction,defect")
    note = page.get_by_label("Note")
    asks(page, "malfunction")
    page.keyboard.type("nfirst\n")
    press(page, ("s", "defect"))
    expect(note).to_have_value("")
    page.keyboard.type("nsecond\n")
    press(page, ("u", "malfunction"))
    expect(note).to_have_value("first")
    press(page, ("a", "defect"))
    page.locator(".question a").click()
    page.locator(".senses").wait_for()
    for come_back in (page.go_back, page.reload):
        come_back()
        asks(page, "defect")
        expect(note).to_have_value("second")
    assert verdicts(proposed) == [("malfunction", "accept", "ana", "first")]


def test_a_look_at_the_word_while_saving_judges_nothing_unseen(proposed, visit):
    page = reviewing(visit, "ana", "?word=malfunction,defect")
    asks(page, "malfunction")
    call = held(page, "reviews", lambda: page.keyboard.press("a"))
    go(page, "api")
    page.locator(".reference").wait_for()
    page.go_back()
    page.locator(".desk").wait_for()
    page.keyboard.press("r")
    call.continue_()
    asks(page, "defect")
    assert verdicts(proposed) == [("malfunction", "accept", "ana", None)]


def test_the_page_tells_a_lost_verdict_from_a_lost_answer(proposed, visit):
    page = reviewing(visit, "ana", "?word=malfunction,defect")
    asks(page, "malfunction")
    page.keyboard.type("nkept\n")
    held(page, "reviews", lambda: page.keyboard.press("a")).abort()
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    asks(page, "malfunction")

    call = held(page, "reviews", lambda: page.keyboard.press("a"))
    call.fetch()
    call.abort()
    asks(page, "defect")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert verdicts(proposed) == [("malfunction", "accept", "ana", "kept")]


def test_the_filters_go_into_the_address(proposed, visit):
    page = reviewing(visit, "ana")
    asks(page, "malfunction")
    page.get_by_text("Filters").click()
    page.get_by_label("Part of speech").select_option("noun")
    page.get_by_label("Below synsets").fill("animal.n.01, bright.s.03")
    page.keyboard.press("Enter")
    asks(page, "critter")
    expect(page.locator(".card")).to_contain_text("1 of 1")
    assert "pos=n&below=animal.n.01" in page.url

    go(page, "review?target=germ&target=clever,insect&new_only=false&in_neighbour=0&limit=2")
    expect(page.locator(".card")).to_contain_text("1 of 2 · 3 wait in all")
    expect(page.locator(".filters .remark")).to_have_text(
        "Senses of these words or synsets: germ, clever, insect · Least weight: 0.3 · "
        "Already in a neighbour: no · Load at most: 2"
    )
    go(page, "review?new_only=1&target=glitch")
    expect(page.locator(".card")).to_contain_text("1 of 2 · 2 wait in all")
    expect(page.get_by_label("Only words that WordNet lacks")).to_be_checked()
    go(page, "review?targets=bug")
    expect(page.get_by_role("alert")).to_contain_text("no parameter 'targets'")


def test_two_tabs_have_a_name_each_and_share_the_work(proposed, visit):
    ana = reviewing(visit, "ana")
    asks(ana, "malfunction")
    ben = reviewing(visit, "ben", beside=ana)
    asks(ben, "pathogen")
    press(ben, ("a", "savvy"))
    ana.reload()
    asks(ana, "malfunction")
    press(ana, ("k", "critter"), ("r", "defect"))  # past what ben has decided, and what he holds
    assert verdicts(proposed) == [
        ("pathogen", "accept", "ben", None),
        ("critter", "reject", "ana", None),
    ]


def come_back(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_two_at_one_proposal_are_told_and_the_later_verdict_asks_first(proposed, visit):
    ana = reviewing(visit, "ana", "?word=savvy,critter")
    asks(ana, "savvy")
    press(ana, ("s", "critter"))
    ben = reviewing(visit, "ben", "?word=savvy,critter")
    asks(ben, "savvy")
    press(ana, ("u", "savvy"))
    expect(ana.locator(".notice")).to_have_text("ben is reviewing this synset too.")
    come_back(ben)
    expect(ben.locator(".notice")).to_have_text("ana is reviewing this synset too.")

    ben.keyboard.type("ntoo broad\n")
    press(ben, ("r", "critter"))
    ana.keyboard.press("a")
    expect(ana.get_by_role("alertdialog")).to_contain_text("ben: reject too broad")
    expect(button(ana, "Leave it")).to_be_focused()
    assert len(verdicts(proposed)) == 1
    button(ana, "Record mine anyway").click()
    asks(ana, "last one")
    assert verdicts(proposed) == [
        ("savvy", "reject", "ben", "too broad"),
        ("savvy", "accept", "ana", None),
    ]


def test_after_a_lapsed_claim_one_name_in_two_tabs_overwrites_nothing(proposed, visit, monkeypatch):
    with monkeypatch.context() as idle:
        idle.setattr(claims, "LEASE", 0)
        first = reviewing(visit, "ana", "?pos=a")
        asks(first, "savvy")
        second = reviewing(visit, "ana", "?pos=a", beside=first)
        asks(second, "savvy")
    for page in (second, first):
        with page.expect_response("**/api/claims?*"):
            come_back(page)
    expect(first.locator(".notice")).to_contain_text("ana, in another tab, is reviewing")

    second.keyboard.type("nslang\n")
    press(second, ("l", "last one"))
    first.keyboard.press("a")
    button(first, "Record mine anyway").click()
    asks(first, "last one")
    press(second, ("u", "savvy"))
    expect(second.get_by_role("alert")).to_contain_text("changed in another tab since")
    assert verdicts(proposed) == [("savvy", "accept", "ana", None)]
    press(first, ("u", "savvy"))
    assert verdicts(proposed) == [("savvy", "related", "ana", "slang")]


def test_on_a_phone_the_buttons_stay_put_and_the_evidence_opens_in_view(proposed, visit):
    proposed.explain("malfunction", "bug.n.02")  # which may train
    page = reviewing(visit, "ana", viewport=PHONE)
    accept = button(page, "a accept")
    asks(page, "malfunction")
    place = accept.bounding_box()
    page.locator("aside summary").wait_for()
    button(page, "e explain").click()
    assert is_uncovered(page, page.locator("aside.evidence h2"))
    assert is_uncovered(page, page.locator("aside summary"))
    for then in ("software bug", "pathogen", "savvy"):
        assert accept.bounding_box() == place
        accept.dblclick(delay=100)
        asks(page, then)
        assert is_uncovered(page, page.locator(".question"))
    assert len(verdicts(proposed)) == 3
