import socket

import numpy as np
import pytest
from paper_runs import needs_extra, require_bert

from nazeer.errors import NazeerError
from nazeer.paper import bert
from nazeer.paper.options import DEFAULT_BERT

pytestmark = needs_extra


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    def refuse(*arguments, **named):
        pytest.fail("the network was used")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


def test_vectors_are_the_mean_of_the_last_layer_however_they_are_batched():
    require_bert()
    import transformers

    phrases = ["murder", "unlawful homicide", "income tax return filed late", "rent"]
    folder = bert.locate(DEFAULT_BERT)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    plain = transformers.AutoModel.from_pretrained(folder)
    vectors = bert.load_bert(DEFAULT_BERT).encode(phrases)
    for phrase, vector in zip(phrases, vectors, strict=True):
        states = plain(**tokenizer(phrase, return_tensors="pt")).last_hidden_state
        mean = states[0].mean(dim=0).detach().numpy()
        assert vector == pytest.approx(mean / np.linalg.norm(mean), abs=1e-5)
    assert vectors[1] @ vectors[0] > vectors[1] @ vectors[2]


@pytest.mark.parametrize("phrases", [[], ["x y " * 600], ["किराया", "rent"]])
def test_odd_phrases(phrases):
    require_bert()
    vectors = bert.load_bert(DEFAULT_BERT).encode_situation(phrases)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1] * len(phrases))


@pytest.mark.parametrize(
    ("pooling", "layer", "tokens"),
    [("last", 3, 3), ("second-last", 2, 3), ("first", 1, 3), ("cls", 3, 1)],
)
def test_a_folder_serves_as_a_model(tmp_path, pooling, layer, tokens):
    import torch
    import transformers

    (tmp_path / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\nrent\nbail\n")
    config = transformers.BertConfig(
        vocab_size=7,
        hidden_size=8,
        num_hidden_layers=3,
        initializer_range=1.0,
        num_attention_heads=1,
        intermediate_size=8,
        max_position_embeddings=16,
    )
    torch.manual_seed(0)
    model = transformers.BertModel(config).eval()
    model.save_pretrained(tmp_path)
    vectors = bert.load_bert(str(tmp_path), pooling).encode(["rent", "bail", "rent " * 40])
    assert vectors.shape == (3, 8)
    states = model(torch.tensor([[2, 5, 3]]), output_hidden_states=True).hidden_states
    mean = states[layer][0, :tokens].mean(dim=0).detach().numpy()
    assert vectors[0] == pytest.approx(mean / np.linalg.norm(mean), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nobody/no-such-model", "Run: hf download nobody/no-such-model --include"),
        ("./no/such/folder", "neither a folder nor the name of a model"),
    ],
)
def test_a_missing_model_is_not_downloaded(name, message):
    with pytest.raises(NazeerError, match=message):
        bert.load_bert(name)


def test_a_folder_with_no_model_is_named(tmp_path):
    with pytest.raises(NazeerError, match="is not a usable BERT model"):
        bert.load_bert(str(tmp_path))


def test_telemetry_is_off(monkeypatch):
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
    bert.locate(DEFAULT_BERT)
    assert constants.HF_HUB_DISABLE_TELEMETRY
