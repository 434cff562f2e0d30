"""The page, in Chromium."""

import json
import subprocess
import sys
from pathlib import Path
from shutil import which

import numpy as np
import pytest
from playwright.sync_api import expect

from host.game.book import OwnRule, shipped
from host.game.cards import DECK
from host.game.game import Game
from host.game.moves import Draw, MakeRule, Player
from host.game.state import Setup
from host.journal import Journal
from host.rulesfile import load_book
from tests.board.rig import TV, WITH_VOICES, card, control, enter, shows, tap

SOUNDCARD = Path(__file__).parents[1] / "soundcard"
WATCH_THE_BARS = """() => {
    window.mostLit = 0;
    const count = () => (mostLit = Math.max(mostLit, document.querySelectorAll(".lit").length));
    new MutationObserver(count).observe(document.getElementById("hearing"), { attributes: true, subtree: true });
}"""


def test_a_game_is_played_by_tapping_while_a_tv_follows(game, visit):
    host = game("2H,4S,8D,9C,JH,5S,KH,KS,KD,KC")
    host.tap("rules", rules={"options": {"rhyme_seconds": 120}})
    phone, tv = visit(host), visit(host, "/tv", TV)

    def both(part, text):
        shows(phone, part, text)
        shows(tv, part, text)

    def draw(name):
        tap(phone, "Draw")
        card(phone, name)
        card(tv, name)

    draw("Two of hearts")
    tap(phone, "Cy")
    both("#call", "Ben draws next")
    draw("Four of spades")
    tap(phone, "Ann")
    card(tv, "Signal: a finger pointed at the floor")
    tap(phone, "Object")
    expect(tv.locator("#players li").first.get_by_role("img")).to_have_accessible_name("0 drinks")
    draw("Eight of diamonds")
    tap(phone, "Ben")
    both("#roles", "Ben drinks with Cy")

    draw("Nine of clubs")
    enter(phone, "A word", "cat")
    both("#call", "Ben is up")
    enter(phone, "The answer", "hat")
    both("#round", "Ben hat")
    expect(tv.get_by_role("timer")).to_be_visible()
    tap(phone, "Challenge")
    both("#call", "hat")
    tap(phone, "Yes")
    both("#call", "Cy is up")
    enter(phone, "The answer", "hat")
    card(tv, "Signal: a whistle")

    draw("Jack of hearts")
    enter(phone, "The rule", "no painting")
    tap(phone, "no painting Ben")
    enter(phone, "The rule's text", "no pointing")
    both("#jack-rules", "no pointing")
    draw("Five of spades")
    both("#roles", "Thumb Master Cy")
    tap(phone, "Report", "Last thumb", "Cy")
    shows(phone, "#toast", "Thumb Master")
    tap(phone, "Ann")
    card(tv, "Signal: a finger pointed at the table")
    expect(phone.locator("#sheet")).to_be_hidden()

    tap(phone, "Pause")
    both("#call", "Paused")
    tap(phone, "Resume")
    draw("King of hearts")
    tap(phone, "Undo")
    card(phone, "Five of spades")
    for suit in ("hearts", "spades", "diamonds", "clubs"):
        draw(f"King of {suit}")
    both("#recap", "It took 10 cards.")
    card(tv, "Signal: a crown")
    expect(tv.locator("#kings b")).to_have_text(["Ann", "Ben", "Cy", "Ann"])
    assert host.state()["drinks"] == {"Ann": 2, "Ben": 1, "Cy": 2}
    expect(tv.locator(".tally")).to_have_text(["2", "1", "2"])
    expect(tv.locator(".ring rect")).to_have_count(42)
    tap(phone, "New game", "Yes")
    both("#left", "52 cards left")


def test_a_table_is_set_up_on_the_page_and_its_words_stay_text(game, visit):
    host = game("3H", players="")
    phone = visit(host)
    markup = "<img src=x onerror=boom()>"
    for name in ("Ann", markup, "Zoë"):
        enter(phone, "A player's name", name)
        shows(phone, "#setup .seats", name)
        expect(phone.get_by_label("A player's name")).to_have_value("")
    tap(phone, "Move Zoë up", "Rules and variants")
    phone.get_by_role("button", name="The classic book").click()
    phone.get_by_label("Social on the Ten").check()
    phone.get_by_label("Mates go both ways").check()
    phone.get_by_label("Rule 1 on 3").select_option("own")
    tap(phone, "Save and play by these")
    shows(phone, "#toast", "needs a title")
    phone.get_by_label("Title for 3").fill("<b>Toast</b>")
    phone.get_by_label("Who drinks on 3").select_option("left")
    tap(phone, "Save and play by these")
    expect(phone.locator("#sheet")).to_be_hidden()
    tap(phone, "Start the game", "Draw")

    shows(phone, "#rule", "<b>Toast</b>")
    assert list(host.state()["drinks"].items()) == [("Ann", 0), ("Zoë", 1), (markup, 0)]
    expect(phone.locator("main img")).to_have_count(0)
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    book = shipped("classic").with_card("10", "social").with_card("3", OwnRule("<b>Toast</b>", "", "left"))
    assert load_book(str(host.home / "board-rules.toml")) == book.with_options(mutual_mates=True)


def test_real_cards_are_named_and_seats_changed_in_mid_game(game, visit):
    host = game("", "--physical-deck")
    phone = visit(host)
    tap(phone, "Name the card", "7", "clubs")
    card(phone, "Seven of clubs")
    expect(phone.locator("#sheet")).to_be_hidden()
    tap(phone, "Name the card")
    expect(control(phone, "7")).to_contain_text("3 left")
    tap(phone, "7")
    expect(phone.locator("#sheet .gone")).to_have_accessible_name("clubs, gone")
    tap(phone, "Close", "More", "Seats")
    enter(phone, "A player's name", "Di")
    shows(phone, "#sheet", "Di")
    tap(phone, "Ben: away", "Close")
    shows(phone, "#call", "Cy draws next")
    tap(phone, "More")
    enter(phone, "Anything you would say", "Di was last")
    card(phone, "Signal: a finger pointed at the ceiling")


def test_phones_get_in_by_code_and_catch_up_after_a_sleep_or_a_restart(game, visit):
    host = game("3H,6S,QD", "--board-lan")
    phone, tv = visit(host), visit(host, f"/tv#{host.code}", TV)
    expect(tv.get_by_alt_text("QR code")).to_be_visible()
    assert host.code not in tv.url
    expect(phone.locator("#entry")).to_be_visible()
    assert "Ann" not in phone.content()
    phone.locator("#code").fill(host.code)
    tap(phone, "Join")
    shows(phone, "#call", "Ann draws first")

    sleep = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(sleep, True)
    host.type("draw")
    card(tv, "Three of hearts")
    card(phone, "No card drawn yet")
    phone.evaluate(sleep, False)
    card(phone, "Three of hearts")

    host.stop()
    expect(phone.locator("#offline")).to_be_visible()
    game("", "--board-lan", "--resume", players="", port=host.port).type("draw")
    card(phone, "Six of spades")
    tap(phone, "Draw")
    card(tv, "Queen of diamonds")


def test_a_tv_that_is_given_a_new_code_shows_its_qr_code(game, visit):
    host = game("", "--board-lan")
    tv = visit(host, f"/tv#{host.code}", TV)
    shows(tv, "#invitation", host.code)
    host.stop()
    (host.home / "settings.json").unlink()
    host = game("", "--board-lan", port=host.port)
    with tv.expect_response("**/qr.svg*") as fetched:
        tv.goto(f"{host.url}/tv#{host.code}")
    shows(tv, "#invitation", host.code)
    host.client.post("/api/code", json={"code": host.code})
    assert fetched.value.body() == host.client.get("/api/page/qr.svg").content


def test_a_forbidden_word_is_shown_and_its_culprit_is_tapped(launch, visit):
    flags = "--typed", "--board-port", "0", "--players", "Ann,Ben,Cy", "--deck", "JH"
    host = launch(*flags, launcher=WITH_VOICES).connect()
    phone = visit(host)
    host.play("draw", "no saying pizza")
    shows(phone, "#forbidden", "Listening for 'pizza'")
    host.type("is there any more pizza in the kitchen")
    shows(phone, "#prompt", "Who was that?")
    tap(phone, "Cy")
    shows(phone, "#said", "Cy")
    host.type("@wait 31")
    host.hear("Ann", "we had better order another pizza for later")
    shows(phone, "#prompt", "Was that Ann?")
    tap(phone, "Someone else", "Ben")
    expect(phone.locator(".tally")).to_have_text(["0", "1", "1"])
    host.play("stop listening for that")
    expect(phone.locator("#forbidden")).to_be_hidden()


def test_the_banter_dial_is_turned_by_a_tap_or_a_word(game, visit):
    host = game()
    phone, tv = visit(host), visit(host, "/tv", TV)
    shows(tv, "#banter", "Some banter")
    tap(phone, "Pause", "More", "No banter")
    shows(tv, "#banter", "No banter")
    assert json.loads((host.home / "settings.json").read_text())["banter"] == "off"
    host.play("resume", "more banter")
    expect(control(phone, "Some banter")).to_have_attribute("aria-pressed", "true")
    assert host.tap("banter", text="heaps").json() == {"error": "Banter is one of: off, some, lots."}


def test_a_jack_rule_is_heard_from_the_host_or_on_the_phone(game, visit, tmp_path):
    journal = Journal(tmp_path / "home")
    saved = Game(Setup(shipped("official"), DECK[10:], tuple(map(Player, ("Ann", "Ben", "Cy")))))
    saved.make(Draw())
    saved.make(MakeRule("no hats", journal.keep_clip(np.sin(np.arange(8000, dtype=np.float32) / 9))))
    assert journal.save(saved)
    host = game("", "--resume", players="")
    phone = visit(host)
    tap(phone, "no hats Ann", "Hear it here")
    shows(phone, "#toast", "Playing")
    tap(phone, "Hear it from the host")
    host.prints("No hats")
    for clip in ("2", "0" * 16, "9" * 5000):
        assert host.client.get(f"/api/page/recordings/{clip}").status_code == 404


@pytest.mark.skipif(not (SOUNDCARD.exists() and which("pulseaudio") and which("flite")), reason="no virtual sound card")
def test_a_spoken_draw_appears_on_the_page(launch, visit, tmp_path):
    speech, server = tmp_path / "draw.wav", tmp_path / "server"
    subprocess.run(["flite", "-voice", "rms", "-t", "draw", "-o", speech], check=True)
    inside = f'echo "$PULSE_SERVER" > "$0"; exec "{sys.executable}" -m host "$@"'
    flags = "--board-port", "0", "--players", "Ann,Ben,Cy", "--deck", "2H"
    host = launch(*flags, launcher=(SOUNDCARD, "bash", "-c", inside, server)).connect()
    tv = visit(host, "/tv", TV)
    card(tv, "No card drawn yet")
    shows(tv, "#hearing", "Hearing you")
    tv.evaluate(WATCH_THE_BARS)

    def heard():  # a Two then waits for a name, so saying it again draws no second card
        subprocess.run(
            ["paplay", "-s", server.read_text().strip(), "-d", "mic", "--latency-msec=30", speech], check=True
        )
        tv.wait_for_timeout(3000)
        return host.state()["card"]

    host.until(heard)
    card(tv, "Two of hearts")
    shows(tv, "#heard", "draw")
    assert tv.evaluate("mostLit") >= 4
    host.type("explain")
    shows(tv, "#hearing", "Speaking")
    shows(tv, "#hearing", "Hearing you")

    subprocess.run(["flite", "-voice", "rms", "-t", "Ty", "-o", speech], check=True)  # which may be Cy
    subprocess.run(["paplay", "-s", server.read_text().strip(), "-d", "mic", "--latency-msec=30", speech], check=True)
    shows(tv, "#hearing", "Say again?")
    expect(tv.locator("body")).not_to_contain_text("Ty")
    shows(tv, "#hearing", "Hearing you")
    host.stop()
    expect(tv.locator("#hearing")).to_be_hidden()
