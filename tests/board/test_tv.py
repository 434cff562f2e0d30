"""A crowded TV, read from three metres. `pictures.py` shows the same moments."""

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
            if (parseFloat(getComputedStyle(holder).fontSize) < 24) faults.push(`${word} is small`);
            const [top, bottom] = [box.top + slack, box.bottom - slack];
            if (top < room.top || bottom > Math.min(room.bottom, innerHeight)) faults.push(`${word} is out of sight`);
        }
    }
    return faults;
}"""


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
