"""Answers that are typed on a phone."""

from playwright.sync_api import expect

from tests.board.rig import TV, enter, shows, tap

BOX = "The answer"


def test_an_answer_is_shown_and_said_as_typed_and_still_compared_by_its_words(game, visit):
    host = game("10H")
    host.tap("rules", rules={"options": {"category_seconds": 120}})
    host.play("draw", "bands")
    phone, tv = visit(host), visit(host, "/tv", TV)
    for band in "Blink-182", "U2", "The Who", "Wham!":
        enter(phone, BOX, band)
        shows(tv, "#said", f"{band.rstrip('!')}. ")
    expect(tv.locator(".answers li")).to_have_text(["Ben Wham!", "Ann The Who", "Cy U2", "Ben Blink-182"])
    enter(phone, BOX, "u two")
    shows(tv, "#said", "Cy already said U2. Cy drinks.")


def test_a_near_repeat_is_the_tables_to_rule_on(game, visit):
    host = game("10H")
    host.tap("rules", rules={"options": {"category_seconds": 120}})
    host.play("draw", "films", "Alien")
    phone = visit(host)
    enter(phone, BOX, "Aliens")
    shows(phone, "#prompt", "Has that been said?")
    tap(phone, "No")
    expect(phone.locator(".answers li")).to_have_text(["Cy Aliens", "Ben Alien"])
    assert not any(host.state()["drinks"].values())
