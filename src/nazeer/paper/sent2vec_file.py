"""The Sent2Vec authors' `.bin` files. They run to 23 GB, so the matrix is memory-mapped."""

import mmap
import struct
from pathlib import Path

import numpy as np

from nazeer.errors import ReadError
from nazeer.paper.sent2vec import Sent2Vec

MAGIC = 793712314
VERSION = 11
SENT2VEC = 4
_FASTTEXT_MODELS = {1: "cbow", 2: "skipgram", 3: "supervised"}

_SETTINGS = struct.Struct("<2i12id")
_DICTIONARY = struct.Struct("<3i2q")
_MATRIX = struct.Struct("<?2q")
_AFTER_WORD = 10  # The closing NUL, a count and a type.
_LONGEST_WORD = 1 << 20
_TRUNCATED = "is truncated; download it again"


def read_sent2vec(path: Path) -> Sent2Vec:
    try:
        with path.open("rb") as file:
            start = file.read(4)
            if start != struct.pack("<i", MAGIC):
                raise ReadError("is not a Sent2Vec model" if start else "is empty")
            return _read(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError as error:
        raise ReadError(f"{path} cannot be read: {error.strerror}.") from error
    except struct.error as error:
        raise ReadError(f"{path} {_TRUNCATED}.") from error
    except ReadError as error:
        raise ReadError(f"{path} {error}.") from None


def _read(data: mmap.mmap) -> Sent2Vec:
    _, version, size, _, _, _, _, ngrams, _, model, buckets, *_ = _SETTINGS.unpack_from(data)
    if model in _FASTTEXT_MODELS:
        raise ReadError(f"is a fastText model ({_FASTTEXT_MODELS[model]}), not a Sent2Vec one")
    if (version, model) != (VERSION, SENT2VEC):
        raise ReadError(f"is not a Sent2Vec model (format {version}, model type {model})")

    entries, word_count, _, _, pruned = _DICTIONARY.unpack_from(data, _SETTINGS.size)
    at = _SETTINGS.size + _DICTIONARY.size
    if entries * _AFTER_WORD > len(data):
        raise ReadError(_TRUNCATED)
    words = {}
    for number in range(entries):
        end = data.find(b"\0", at, at + _LONGEST_WORD)
        if end < 0:
            raise ReadError(_TRUNCATED)
        if number < word_count:
            words[data[at:end].decode(errors="surrogateescape")] = number
        at = end + _AFTER_WORD

    at += 8 * max(pruned, 0)
    if at > len(data):
        raise ReadError(_TRUNCATED)
    quantised, rows, columns = _MATRIX.unpack_from(data, at)
    if quantised:
        raise ReadError("is quantised; give the full model")
    at += _MATRIX.size
    if ngrams < 2:
        buckets = rows - word_count
    sizes = (size - 1, word_count, buckets - (ngrams > 1))
    if (rows, columns) != (word_count + buckets, size) or min(sizes) < 0:
        raise ReadError("is damaged: its matrix does not fit its dictionary")
    if at + 4 * rows * columns > len(data):
        raise ReadError(_TRUNCATED)
    matrix = np.frombuffer(data, "<f4", rows * columns, at).reshape(rows, columns)
    return Sent2Vec(words, matrix, buckets, ngrams)
