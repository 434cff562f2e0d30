"""Double taps, two phones at once, and sheets that stay open while the game moves on."""

from playwright.sync_api import expect

from tests.board.rig import caught_up, control, enter, shows, steady, tap

SLOW_ROUNDS = {"options": {"rhyme_seconds": 120, "category_seconds": 120}}
# In the page, so that a busy machine cannot stretch the gap. The second lands on whatever is then under the thumb.
TWICE = """async (button, gap) => {
    button.scrollIntoView({ block: "nearest" });
    window.careful = true;
    const { x, y, width, height } = button.getBoundingClientRect();
    for (const wait of [gap, 0]) {
        const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
        document.elementFromPoint(x + width / 2, y + height / 2).dispatchEvent(click);
        await new Promise((then) => setTimeout(then, wait));
    }
    window.careful = false;
}"""


def double_tap(page, label):
    steady(page)
    control(page, label).evaluate(TWICE, 150)
    steady(page)


def test_a_double_tap_is_one_tap(game, visit):
    host = game("5H,3H,3S,3D", players="Ann,Ben,Cy,Di,Eve,Flo")
    host.play("draw", "draw", "draw")
    phone = visit(host)
    tap(phone, "Report", "Last thumb")
    double_tap(phone, "Eve")  # the dock is beneath it
    shows(phone, "#said", "Eve")
    assert (host.state()["cards_left"], host.state()["drinks"]["Eve"], host.state()["paused"]) == (49, 1, False)

    double_tap(phone, "Undo")
    assert (host.state()["cards_left"], host.state()["drinks"]["Eve"]) == (49, 0)

    tap(phone, "More", "Seats")
    double_tap(phone, "Remove Di")
    assert host.state()["players"] == ["Ann", "Ben", "Cy", "Eve", "Flo"]

    tap(phone, "Close", "More", "Rules and variants")
    phone.get_by_label("Social on the Ten").check()
    double_tap(phone, "Save and play by these")
    expect(phone.locator("#sheet")).to_be_hidden()
    assert phone.locator("#toast").text_content() == ""

    caught_up(phone, host)
    # Another phone undoes that, and this one's thumb lands 300 ms after the news.
    phone.evaluate("""() => {
        const undo = [...document.querySelectorAll("#tools button")].find((each) => each.textContent === "Undo");
        window.careful = true;
        window.late = new Promise((done) => {
            const watch = new MutationObserver(() => setTimeout(() => done(undo.click()), 300));
            watch.observe(document.body, { attributeFilter: ["data-at"] });
        });
    }""")
    host.tap("undo")
    phone.evaluate("late")
    steady(phone)
    assert "Di" not in host.state()["players"]


def test_the_answer_box_takes_anything_and_seats_stop_the_clock(game, visit):
    host = game("10H")
    host.tap("rules", rules=SLOW_ROUNDS)
    host.play("draw", "cities in France")
    phone = visit(host)
    enter(phone, "The answer", "Nice")
    shows(phone, "#round", "Ben Nice")

    tap(phone, "More", "Seats")
    shows(phone, "#sheet", "Paused until you close this")
    enter(phone, "A player's name", "Di")
    shows(phone, "#sheet .seats", "Di")
    assert host.state()["paused"]
    tap(phone, "Close")
    shows(phone, "#prompt", "Cy is up")

    tap(phone, "Pause")  # someone else's pause is not the sheet's to end
    shows(phone, "#prompt", "Paused")
    tap(phone, "More", "Seats", "Remove Ann")
    expect(phone.locator("#sheet .seats li")).to_have_count(3)
    tap(phone, "Remove Di")
    expect(phone.locator("#sheet .seats li")).to_have_count(2)
    tap(phone, "Close", "Resume")
    expect(phone.locator("#moves button")).to_have_text(["End the game", "Wait"])


def test_after_a_restart_the_page_shows_no_clock_until_someone_taps(game, visit):
    host = game("9H")
    host.play("draw", "cat")
    host.stop()
    phone = visit(game("", "--resume", players=""))
    shows(phone, "#prompt", "Ben is up")
    expect(phone.locator("#clock")).to_be_hidden()
    enter(phone, "The answer", "hat")
    expect(phone.locator("#clock")).to_be_visible()


def test_an_open_rule_and_a_half_typed_one_outlast_other_phones_moves(game, visit):
    host = game("JH,JS,JD,JC,2H", players="Ann,Ben,Cy,Di,Eve")
    host.play("draw", "no hats", "draw", "no painting", "draw", "no swimming", "draw")
    phone = visit(host)
    phone.get_by_label("The rule", exact=True).fill("no elb")
    host.tap("away", players=["Eve"])
    caught_up(phone, host)
    expect(phone.get_by_label("The rule", exact=True)).to_have_value("no elb")

    tap(phone, "no painting Ben")
    host.tap("cancel-rule", number=1)
    caught_up(phone, host)
    enter(phone, "The rule's text", "no pointing")
    shows(phone, "#jack-rules", "no pointing")
    assert host.state()["house_rules"] == ["no pointing", "no swimming"]

    tap(phone, "no swimming Cy")
    host.tap("amend-rule", number=2, text="no singing")
    caught_up(phone, host)
    enter(phone, "The rule's text", "no diving")
    shows(phone, "#toast", "Someone has cancelled or changed that rule.")


def test_the_recap_stays_while_the_seats_are_changed_for_the_next_game(game, visit):
    host = game("KH,KS,KD,KC")
    host.play("draw", "draw", "draw", "draw")
    phone = visit(host)
    expect(control(phone, "Pause")).to_be_disabled()
    tap(phone, "More")
    expect(control(phone, "Skip this card")).to_have_count(0)
    assert "The game is over" in host.tap("skip").text
    tap(phone, "Seats", "Remove Ben")
    enter(phone, "A player's name", "Di")
    shows(phone, "#sheet .seats", "Di")
    tap(phone, "Close")
    shows(phone, "#recap", "The cup was the work of Ann, Ben and Cy.")
    tap(phone, "New game", "Yes")
    shows(phone, "#left", "52 cards left")
    assert host.state()["players"] == ["Ann", "Cy", "Di"]
