"""The editor of rules and variants, which loses nobody's work."""

from playwright.sync_api import expect

from host.rulesfile import load_book
from tests.board.rig import caught_up, shows, tap

SAVE = "Save and play by these"


def editor(page):
    tap(page, "More", "Rules and variants")
    shows(page, "#sheet-title", "Rules and variants")
    return page


def own_card(page, rank, title):
    page.get_by_label(f"Rule 1 on {rank}").select_option("own")
    page.get_by_label(f"Title for {rank}").fill(title)


def save(page):
    tap(page, SAVE)
    expect(page.locator("#sheet")).to_be_hidden()


def own_cards_on_disk(host):
    cards = load_book(str(host.home / "board-rules.toml")).cards
    return {rank: rule.title for rank, (rule, *_) in cards.items() if not isinstance(rule, str)}


def test_two_editors_keep_each_others_cards_and_undo_reaches_the_file(game, visit):
    host = game()
    first, second = editor(visit(host)), editor(visit(host))
    own_card(first, "3", "Toast")
    own_card(second, "6", "Dance")
    save(first)
    save(second)
    assert own_cards_on_disk(host) == {"3": "Toast", "6": "Dance"}

    own_card(editor(first), "4", "Song")
    own_card(editor(second), "4", "Joke")
    save(first)
    tap(second, SAVE)
    shows(second, ".clash", "The 4 is now Song.")
    assert own_cards_on_disk(host)["4"] == "Song"
    save(second)
    assert own_cards_on_disk(host)["4"] == "Joke"

    assert "Song" in host.tap("undo").json()["said"]
    assert own_cards_on_disk(host) == {"3": "Toast", "4": "Song", "6": "Dance"}


def test_a_file_that_was_edited_by_hand_is_kept_aside(game, visit):
    host = game()
    file, texts = host.home / "board-rules.toml", ['[cards]\n3 = "social"  # mine\n', "not even TOML"]
    phone = visit(host)
    for number, text in enumerate(texts, start=1):
        file.write_text(text)
        own_card(editor(phone), "4", f"Song {number}")
        save(phone)
    own_card(editor(phone), "6", "Dance")
    save(phone)
    assert own_cards_on_disk(host) == {"4": "Song 2", "6": "Dance"}
    assert [each.read_text() for each in sorted(host.home.glob("board-rules-*.toml"))] == texts
    file.write_text("")
    shows(editor(phone), "#sheet", "Saving keeps it as board-rules-3.toml")


def test_own_cards_that_are_out_of_play_are_kept_aside_too(game):
    host = game()
    host.tap("rules", rules={"cards": {"3": {"title": "Toast"}}})
    host.play("classic rules", "yes")
    host.tap("rules", rules={"cards": {"6": {"title": "Dance"}}})
    assert own_cards_on_disk(host) == {"6": "Dance"}
    assert "Toast" in (host.home / "board-rules-1.toml").read_text()


def test_a_draft_outlasts_stray_taps_and_its_mistakes_and_leaves_the_card_on_the_table(game, visit):
    host = game("9H")
    host.play("draw")
    phone = editor(visit(host))
    own_card(phone, "3", "Toast")
    tap(phone, "The official book")
    phone.mouse.click(200, 5)  # the backdrop
    shows(phone, "#toast", "Not saved")
    expect(editor(phone).get_by_label("Title for 3")).to_have_value("Toast")

    phone.get_by_label("Seconds for a rhyme").fill("0")
    tap(phone, SAVE)
    expect(phone.locator("#toast")).to_have_text('Seconds for a rhyme: write a number from 1 to 120, not "0".')
    phone.get_by_label("Seconds for a rhyme").fill("8")
    phone.get_by_label("Rule 1 on 9").select_option("social")
    save(phone)
    caught_up(phone, host)
    shows(phone, "#rule", "Rhyme")
    shows(phone, "#book [aria-current]", "Social")
