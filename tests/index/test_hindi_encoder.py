import numpy as np
import pytest
from tokenizers import Tokenizer, models, pre_tokenizers

from nazeer.errors import NazeerError
from nazeer.index import encoder
from nazeer.index.hindi_encoder import MultilingualModel

WORDS = ["?", "किराया", "मकान", "नहीं"]


@pytest.fixture
def small(tmp_path, monkeypatch, toy_encoder):
    """A random model of the real one's width, as Transformers saves it."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    monkeypatch.setenv("NAZEER_HOME", str(tmp_path))
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(WORDS), hidden_size=encoder.DIMENSIONS, num_hidden_layers=2,
        num_attention_heads=12, intermediate_size=32, initializer_range=0.2,
    )  # fmt: skip
    model = transformers.BertModel(config).eval()
    model.save_pretrained(encoder.hindi_folder())
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(WORDS)}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.save(str(encoder.hindi_folder() / "tokenizer.json"))
    return model(torch.tensor([[2, 1, 3, 0]])).last_hidden_state[0].mean(0).detach().numpy()


def test_it_agrees_with_transformers(small):
    found = MultilingualModel(encoder.hindi_folder()).own_vector("मकान किराया नहीं दिया")
    assert found == pytest.approx(small / np.linalg.norm(small), abs=1e-5)


def test_only_devanagari_goes_to_the_hindi_model(small, toy_encoder):
    vectors = encoder.encode(["मकान का rent नहीं", "the rent of the मकान was never paid by the man"])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert toy_encoder.seen == ["the rent of the मकान was never paid by the man"]


def test_a_damaged_model_says_what_to_run(small):
    (encoder.hindi_folder() / "model.safetensors").write_text("damaged")
    with pytest.raises(NazeerError, match=r"damaged.*fetch model --hindi"):
        encoder.encode(["मकान"])
