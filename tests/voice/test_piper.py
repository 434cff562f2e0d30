import numpy as np
import pytest

from host.voice import RATE
from host.voice.graph import Graph
from host.voice.piper import Network, breaths, clauses
from tests.host_voices import MODELS, needs_piper


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("Ben?", "?"),
        ("Who drinks, Ben?", ",?"),
        ("Floor! Seven: heaven.", "!:."),
        ("No names — none at all", ",."),
        ("It took 1,000 or 3.5 cards.", "."),
        ("[[b'En]], who drinks?", ",?"),
        ("...", ""),
    ],
)
def test_each_clause_keeps_its_mark(text, marks):
    assert "".join(clause[-1] for clause in clauses(text, "en")) == marks


def test_a_text_is_never_an_option():
    assert len(clauses("--version", "en")[0]) < 15


def test_breaths_lose_nothing_and_cut_a_clause_only_if_they_must():
    parts = ["aa bb,", "cc,", "dd ee ff gg hh,", "ii jj kk ll mm nn oo pp."]
    assert breaths(parts, 12) == ["aa bb, cc,", "dd ee ff gg hh,", "ii jj kk ll", "mm nn oo pp."]


@needs_piper
def test_a_sentence_decoded_in_windows_is_the_one_that_the_whole_network_gives(monkeypatch):
    model, text = MODELS / "piper/en_US-ljspeech-medium.onnx", "The last to touch the floor drinks the cup."
    [windowed] = Network(model).render(text, 1)
    monkeypatch.setattr("host.voice.piper.DECODER", b"no such node")
    [whole] = Network(model).render(text, 1)
    assert len(whole) > 2 * RATE and np.abs(windowed - whole).max() < 1e-3


@needs_piper
def test_the_weights_stay_in_their_file_even_behind_a_link(tmp_path):
    model = MODELS / "piper/en_US-ljspeech-medium.onnx"
    assert len(Graph(model).whole()) < model.stat().st_size / 20
    for ending in "", ".json":
        (tmp_path / f"a.onnx{ending}").symlink_to(f"{model}{ending}")
    assert len(next(Network(tmp_path / "a.onnx").render("Ann draws.", 1))) > RATE / 2


@needs_piper
def test_nothing_is_heard_of_the_lead_in_to_a_word_alone():
    network = Network(MODELS / "piper/en_US-ljspeech-medium.onnx")
    for text in "Anna?", "Ben?", "Night.":
        [samples] = network.render(text, 1)
        assert 0.3 < len(samples) / RATE < 1.1
        assert np.abs(samples[:40]).max() < 0.15 * np.abs(samples).max()
