import subprocess

import pytest

from host.errors import Problem
from host.lang.en.categories import Categories
from host.lang.en.dictionary import look_up
from host.lang.en.lexicon import lexicon
from host.lang.en.names import first_names, sound_alike
from host.lang.en.phones import phone_names
from host.lang.en.sounds import PHONES, prepare, pronounce, respell


def ways(text):
    return [" ".join(phone_names(sound)) for sound in pronounce(text)]


def test_phones_are_the_blank_and_then_arpabet_in_order():
    assert len(set(PHONES)) == 40
    assert ["blank", *sorted(PHONES[1:])] == list(PHONES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cat", ["K AE T"]),
        ("read", ["R EH D", "R IY D"]),
        ("Big cat!", ["B IH G K AE T"]),
        ("us", ["AH S"]),
        ("dj", ["D IY JH EY"]),
        ("qzx", ["K Y UW Z IY EH K S"]),
        ("maeve's", ["M EY V Z"]),
        ("ikea's", ["AY K IY AH Z"]),
        ("twix's", ["T W IH K S IH Z"]),
        ("blorp", ["B L AO R P"]),
        ("snurgle", ["S N ER G AH L"]),
        ("", []),
        ("李", []),
        ("big 李", []),
        ("a" * 500, []),
    ],
)
def test_pronounce(text, expected):
    assert ways(text) == expected


def test_a_phrase_has_few_ways_and_the_usual_one_first():
    words = ["the", "route", "to", "a", "tomato"]
    sounds = pronounce(" ".join(words))
    assert 5 <= len(sounds) <= 8
    assert sounds[0] == b"".join(pronounce(word)[0] for word in words)


def test_options_and_markup_are_only_words():
    assert pronounce("--blimf [[zork]] <glarp>") == pronounce("blimf zork glarp") != ()


def test_the_dictionary_finds_its_first_and_last_words_and_no_prefix():
    assert look_up("a") and look_up("zywicki")
    assert look_up("elephan") == look_up("zzzzzz") == look_up("") == ()


def test_a_missing_espeak_is_a_problem(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Problem, match="Install espeak-ng"):
        pronounce("flurbinate")


def test_prepared_words_need_no_further_espeak(monkeypatch, tmp_path):
    prepare(["Zib-zub", "李 glomp's"])
    monkeypatch.setenv("PATH", str(tmp_path))
    assert ways("glomp zub") == ["G L AA M P Z AH B"]


def test_everything_shipped_is_pronounced_without_espeak(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    categories = Categories()
    members = [member for title in categories.titles for member in categories.find(title).members]
    assert [text for text in (*first_names(), *categories.names, *members) if not pronounce(text)] == []


def test_respell():
    assert respell(pronounce("siobhan")[0]) == "shuh-vawn"
    assert respell(b"") == ""


def test_espeak_reads_nearly_all_respelt_names_back_alike():
    from host.lang.en.espeak import _from_ipa

    sounds = [pronounce(name)[0] for name in first_names()[::5]]
    command = ["espeak-ng", "-q", "--ipa", "--sep=_", "-v", "en-us"]
    ipa = subprocess.check_output(command, input="\n".join(map(respell, sounds)), encoding="utf-8").splitlines()
    alike = [sound_alike(sound, _from_ipa(line)) for sound, line in zip(sounds, ipa, strict=True)]
    assert sum(alike) > 0.9 * len(alike)


def test_the_lexicon_holds_spoken_words_commonest_first():
    words, zipf = lexicon().words, lexicon().zipf
    assert len(set(words)) == len(words) == 26_000
    assert list(map(zipf, words)) == sorted(map(zipf, words), reverse=True)
    assert {"a", "i", "night", "knight", "napped", "gnat", "don't", "pikachu", "negroni"} <= set(words)
    assert not {"b", "mr", "fbi", "etc", "feb", "john's"} & set(words)
    assert zipf("the") > 7 > zipf("gnat") > zipf("blorp") == 0.0


def test_every_one_word_member_is_in_the_lexicon():
    categories = Categories()
    members = {member for title in categories.titles for member in categories.find(title).members}
    assert [word for word in members if " " not in word and len(word) > 1 and not lexicon().zipf(word)] == []


def test_the_trie_leads_from_a_sound_to_its_spellings():
    trie, node = lexicon().trie, 0
    for phone in pronounce("night")[0]:
        node = next(n for n in range(trie.children[node], trie.children[node + 1]) if trie.phone[n] == phone)
    entries = trie.entries[trie.endings[node] : trie.endings[node + 1]]
    assert [lexicon().words[entry] for entry in entries][:2] == ["night", "knight"]
