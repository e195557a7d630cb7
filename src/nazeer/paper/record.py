"""What a rerun of the experiment must match: libraries, models, settings and seeds."""

from importlib.metadata import version
from typing import Any

from nazeer.paper import bert, entities, fasttext, phrases, sent2vec_trainer, sentences, training
from nazeer.paper.options import Options

_LIBRARIES = ("numpy", "numba", "spacy", "gensim", "rake-nltk", "torch", "transformers")


def versions() -> dict[str, str]:
    return {name: version(name) for name in _LIBRARIES}


def settings(options: Options) -> dict[str, Any]:
    trained: dict[str, float] = {
        "seed": options.seed,
        "threads": options.threads,
        "size": training.SIZE,
        "epochs": training.EPOCHS,
        "epoch_tokens": training.EPOCH_TOKENS,
        "max_passes": training.MAX_PASSES,
        "min_count": training.MIN_COUNT,
        "every_word_under_tokens": training.SMALL,
        "one_thread_under_tokens": training.WORTH_THREADS,
    }
    own = {
        "rate": sent2vec_trainer.RATE,
        "negatives": sent2vec_trainer.NEGATIVES,
        "sample": sent2vec_trainer.SAMPLE,
        "dropout": sent2vec_trainer.DROPOUT,
        "tokens_a_bucket": sent2vec_trainer.TOKENS_A_BUCKET,
    }
    pretrained = options.sent2vec and {
        "file": str(options.sent2vec),
        "bytes": options.sent2vec.stat().st_size,
    }
    edits = phrases.read_edits(options.phrases or phrases.PAPERS_EDITS)
    return {
        "entities": {"model": entities.model_version(), "types": entities.TYPES},
        "sentence_tokens": sentences.MAX_TOKENS,
        "sent2vec": pretrained or {**trained, **own},
        "fasttext": trained | fasttext.SETTINGS | {"buckets_a_word": fasttext.BUCKETS_A_WORD},
        "phrases": {
            "keep": options.keep,
            "at_least": phrases.MIN_PHRASES,
            "edits": edits,
        },
        "bert": {
            "model": options.bert,
            "digest": bert.load_bert(options.bert, options.pooling).digest,
            "pooling": options.pooling,
        },
    }
