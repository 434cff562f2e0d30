"""A crowded TV, read from three metres. `pictures.py` shows the moments of `evening.py`."""

import pytest
from playwright.sync_api import expect

from tests.board import evening
from tests.board.rig import PHONE, TV, WITH_VOICES, caught_up, shows

# Every word on the page that is broken, and on a TV every one that is small or out of sight.
FAULTS = """(tv) => {
    const faults = [], range = new Range(), texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const holder = text.parentElement;
        if (holder.closest("svg") || !holder.checkVisibility()) continue;
        const room = ((tv && holder.closest("[data-fit]")) || document.body).getBoundingClientRect();
        for (const { 0: word, index } of text.data.matchAll(/[^\\s-]+/g)) {
            range.setStart(text, index), range.setEnd(text, index + word.length);
            const [box, ...more] = range.getClientRects(), slack = box.height / 5;
            if (more.length) faults.push(`${word} is broken`);
            if (box.right > room.right + 1 || box.right > innerWidth) faults.push(`${word} is cut off`);
            if (!tv) continue;
            if (parseFloat(getComputedStyle(holder).fontSize) < innerHeight / 45.1) faults.push(`${word} is small`);
            const [top, bottom] = [box.top + slack, box.bottom - slack];
            if (top < room.top || bottom > Math.min(room.bottom, innerHeight)) faults.push(`${word} is out of sight`);
        }
    }
    return faults;
}"""

LARGEST = """() => {
    const size = (each) => parseFloat(getComputedStyle(each).fontSize);
    const hasText = (each) => [...each.childNodes].some((node) => node.data?.trim());
    const seen = [...document.querySelectorAll("body *:not(svg *)")]
        .filter((each) => each.checkVisibility() && hasText(each));
    return seen.filter((each) => seen.every((other) => size(each) >= size(other))).map((each) => each.textContent);
}"""
PLACES = """() => ["ring", "rule"].map((id) => {
    const { x, y, width } = document.getElementById(id).getBoundingClientRect();
    return [x, y, width].join();
}).join(" ")"""
SCREENS = (1280, 720), TV, (3840, 2160)


@pytest.mark.parametrize("players", [3, 12])
def test_nothing_is_clipped_and_the_card_stays_put_at_any_step_of_a_whole_game(launch, visit, players):
    host = launch("--typed", "--board-lan", "--board-port", "0", "--seed", str(players)).connect()
    pages = {size: visit(host, f"/tv#{host.code}", size) for size in SCREENS}
    faults, places = {}, set()
    for step in evening.whole_game(host, players):
        for size, page in pages.items():
            caught_up(page, host)
            if found := page.evaluate(FAULTS, True):
                faults[step, size] = found[:3]
            places.add((size, page.evaluate(PLACES)))
    assert faults == {}
    assert len(places) == len(SCREENS), places
    assert len(host.state()["house_rules"]) == 4


@pytest.mark.parametrize(
    ("rules", "ending", "line", "in_the_recap"),
    [
        (
            "official rules",
            (),
            "Konstantinos Papadopoulos drinks the cup.",
            "The cup went to Konstantinos Papadopoulos.",
        ),
        (
            "split the cup",
            ("Maximiliana", "yes"),
            "Konstantinos Papadopoulos and Maximiliana split the cup.",
            "The cup went to Konstantinos Papadopoulos and Maximiliana.",
        ),
    ],
)
def test_who_drinks_the_cup_stays_as_the_largest_text(game, visit, rules, ending, line, in_the_recap):
    host = game("KH,KS,KD,KC", players="Konstantinos Papadopoulos,Maximiliana,Cy")
    tv = visit(host, "/tv", TV)
    host.play(rules, "draw", "draw", "draw", "draw", *ending)
    for later in "I poured half", "score", "new game":
        host.play(later)
        caught_up(tv, host)
        assert tv.evaluate(LARGEST) == [line]
        shows(tv, "#recap", in_the_recap)
        assert tv.evaluate(FAULTS, True) == []


@pytest.mark.parametrize("players", [3, 12, 20])
def test_every_word_is_whole_and_on_a_tv_large_and_in_sight(launch, visit, players):
    host = launch(*evening.flags(players), launcher=WITH_VOICES).connect()
    page = visit(host, f"/tv#{host.code}", TV)
    for moment in evening.moments(host):
        caught_up(page, host)
        assert page.evaluate(FAULTS, True) == [], moment
        if moment == "round":
            expect(page.locator(".answers li")).to_have_count(len(evening.ANSWERS))
        if moment == "ruling":
            shows(page, "#heard", "I broke the rule Sounded like Bartholomew")
    expect(page.locator("#heard")).to_have_text("Last heard draw")
    expect(page.locator("#players b")).to_have_text(list(evening.NAMES[:players]))
    expect(page.locator("#recap li")).to_have_text(host.picture()["page"]["recap"])

    host.tap("undo")
    phone = visit(host, f"/#{host.code}", PHONE)
    caught_up(phone, host)
    assert phone.evaluate(FAULTS, False) == []
