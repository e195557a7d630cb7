"""Write a large corpus of generated judgments, for measuring speed and memory.

    python benchmarks/generate.py SEEDS OUTPUT [--count 100000] [--format jsonl|text] [--seed 0]

SEEDS is anything that `nazeer add` reads. Each judgment takes the length of a real one and is
made of passages from many others on the same Act; any two share about a twelfth at most. Rare words
are replaced by coined ones, at the rate that keeps the vocabulary on the seeds' own Heaps curve,
and about 4% of words are moved, so that adjacent pairs keep growing too. 70% of the sentences that
cite a case cite an earlier generated judgment instead, half of them by preferential attachment.
Headers have coined parties, a date from 1951 to 2024, and two reporter citations.

The output is JSONL shards or folders of files, a thousand judgments to each. The same seeds and
--seed give the same corpus.

The result reads as nonsense and is not law. Never add it to a collection that anyone relies on.
"""

import argparse
import datetime
import math
import random
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nazeer.errors import NazeerError, ReadError
from nazeer.read.documents import read_source
from nazeer.read.sources.walk import walk
from nazeer.records import Judgment, Skipped

SHARD = 1000
SENTENCES = 5  # In a paragraph.
MIN_PARAGRAPHS = 5
POOL = 12  # Paragraphs to choose from for each one taken, so two judgments share about a twelfth.
MIN_POOL = 600
RARE = 3  # A word seen this often or less in the seeds gives way to a coined one.
SWAPPED = 0.04  # Of words. Moving them about keeps the stock of adjacent pairs growing.
LINKED = 0.7  # The share of citing sentences that cite a generated judgment.
PREFERENCE = 0.5  # The share of citations that copy an earlier citation's target.
FIRST_DAY, LAST_DAY = datetime.date(1951, 1, 1), datetime.date(2024, 12, 31)

SYLLABLES = [consonant + vowel for consonant in "bdghjklmnprstv" for vowel in "aeiou"]
TRADES = ["Mills", "Traders", "Estates", "Motors", "Foundry", "Stores", "Transport", "Press"]
PUBLIC_BODIES = ["Union of India", "State of Bihar", "State of Kerala", "State of Punjab"]
CITING = ["Reliance was placed on {}.", "We follow {}.", "The point was considered in {}."]


def coin(number: int) -> str:
    """A word for each number. The last letter keeps a stemmer from merging any two."""
    number += len(SYLLABLES) ** 2
    syllables = []
    while number:
        number, digit = divmod(number, len(SYLLABLES))
        syllables.append(SYLLABLES[digit])
    return "".join(syllables) + "k"


def bodies(path: Path) -> Iterator[str]:
    for source in walk([path], kind="cases"):
        try:
            documents = [] if isinstance(source, Skipped) else read_source(source)
        except ReadError:
            continue
        yield from (each.text[each.body :] for each in documents if isinstance(each, Judgment))


def subject(text: str) -> str:
    """The last word in the name of the Act that a text mentions most."""
    names = Counter(text[max(at.start() - 30, 0) : at.start()].rpartition(" ")[2]
                    for at in re.finditer(" Act", text))  # fmt: skip
    return next((name for name, _ in names.most_common() if name.istitle() and len(name) > 3), "")


class Seeds:
    """Real judgments as one array of token numbers, with those on one subject side by side."""

    def __init__(self, texts: Iterable[str]) -> None:
        texts = sorted((text for text in texts if text.strip()), key=subject)
        if not texts:
            raise NazeerError("The seeds hold no judgments.")
        joined = pc.replace_substring_regex(pa.array(texts, pa.large_string()), r"\n\d+\. ", "\n")
        split = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(joined))
        encoded = pc.dictionary_encode(split.flatten())
        self.spellings, self.tokens = encoded.dictionary, encoded.indices.to_numpy()

        ends = self.like(r"(^[a-z]{4,}|\d{4}\)?)\.$")[self.tokens[:-1]]
        ends &= self.like("^[A-Z]")[self.tokens[1:]]
        starts = split.offsets.to_numpy()
        self.sentences = np.union1d(np.flatnonzero(ends) + 1, starts)
        versus = self.like(r"^(v|vs|Vs)\.?$")[self.tokens]
        self.cites = np.logical_or.reduceat(versus, self.sentences[:-1])
        self.paragraphs = len(self.cites) // SENTENCES
        if self.paragraphs < MIN_POOL:
            raise NazeerError("The seeds are too few: give at least a hundred judgments.")
        self.judgments = np.searchsorted(self.sentences, starts) // SENTENCES

        letters = pc.replace_substring_regex(pc.ascii_lower(self.spellings), "[^a-z]", "")
        self.word_of = pc.dictionary_encode(letters).indices.to_numpy()
        words = self.word_of[self.tokens]
        counts = np.bincount(words)
        self.rare = (counts <= RARE)[self.word_of]
        self.movable = self.like("^[a-z]{5,}$")
        # Every other judgment, since the first half would hold only half of the subjects.
        half = words[np.repeat(np.arange(len(texts)) % 2 == 0, np.diff(starts))]
        growth = len(counts) / np.count_nonzero(np.bincount(half))
        self.exponent = math.log(growth) / math.log(len(words) / len(half))
        self.words = len(counts)

    def like(self, pattern: str) -> np.ndarray:
        return pc.match_substring_regex(self.spellings, pattern).to_numpy(zero_copy_only=False)

    def heaps(self, tokens: float) -> int:
        """How many different words real judgments would hold at that many tokens."""
        return round(self.words * (tokens / len(self.tokens)) ** self.exponent)

    def sample(self, rng: np.random.Generator) -> np.ndarray:
        """The sentences of one new judgment."""
        model = rng.integers(len(self.judgments) - 1)
        first, last = self.judgments[model : model + 2]
        wanted = min(max(last - first, MIN_PARAGRAPHS), self.paragraphs // POOL)
        pool = max(wanted * POOL, MIN_POOL)
        chosen = (first - pool // 2 + rng.choice(pool, wanted, replace=False)) % self.paragraphs
        return (chosen[:, None] * SENTENCES + np.arange(SENTENCES)).ravel()


class Vocabulary:
    """Spells tokens, coining new words as the corpus grows."""

    def __init__(self, seeds: Seeds, rng: np.random.Generator) -> None:
        self.seeds, self.rng = seeds, rng
        blank, nothing = pa.scalar(" ", pa.large_string()), pa.scalar("", pa.large_string())
        self.spellings = pc.binary_join_element_wise(seeds.spellings, nothing, blank)
        self.seen = np.zeros(seeds.words, bool)
        self.coined = self.written = 0

    def spell(self, tokens: np.ndarray) -> tuple[memoryview, np.ndarray]:
        """The text of these tokens, and where each starts in it."""
        seeds, rng = self.seeds, self.rng
        moved = rng.integers(len(tokens), size=int(len(tokens) * SWAPPED * 8))
        nearby = np.maximum(moved - rng.integers(1, 500, size=len(moved)), 0)
        allowed = seeds.movable[tokens[moved]] & seeds.movable[tokens[nearby]]
        tokens[moved[allowed]] = tokens[nearby[allowed]]

        used = np.zeros(len(seeds.rare), bool)
        used[tokens] = True
        self.seen[seeds.word_of[used & ~seeds.rare]] = True
        self.written += len(tokens)
        slots = rng.permutation(np.flatnonzero(seeds.rare[tokens]))
        short = seeds.heaps(self.written) - np.count_nonzero(self.seen) - self.coined
        fresh = range(self.coined, self.coined + min(max(short, 1), len(slots)))
        self.coined += len(fresh)
        new = pa.array([coin(number) + " " for number in fresh], pa.large_string())
        self.spellings = pa.concat_arrays([self.spellings, new])
        # The cube favours old words, as Zipf's law does.
        numbers = (rng.random(len(slots)) ** 3 * self.coined).astype(np.int32)
        numbers[: len(fresh)] = fresh
        tokens[slots] = len(seeds.rare) + numbers

        _, offsets, text = self.spellings.take(tokens).buffers()
        return memoryview(text), np.frombuffer(offsets, np.int64)


class Reports:
    """The names, dates and citations of the generated judgments, and who has been cited."""

    def __init__(self, count: int, seed: int) -> None:
        self.count, self.rng = count, random.Random(seed)
        self.cases: list[tuple[str, str, str]] = []
        self.cited: list[int] = []
        self.in_year: Counter[int] = Counter()

    def header(self) -> str:
        """Open the next judgment."""
        number = len(self.cases)
        date = FIRST_DAY + (LAST_DAY - FIRST_DAY) * (number / self.count)
        other = self.rng.choice([*PUBLIC_BODIES, self.firm(self.count + number)])
        title = f"{self.firm(number)} vs {other}"
        # Pages that real reports hardly reach, so that the seeds' own citations stay unlinked.
        place = self.in_year[date.year]
        self.in_year[date.year] += 1
        air = f"AIR {date.year} SC {5000 + place}"
        scc = f"({date.year}) {1 + place % 9} SCC {1000 + place // 9}"
        self.cases.append((title.replace(" vs ", " v. "), air, scc))
        return (
            f"Supreme Court of India\n{title} on {date.day} {date:%B, %Y}\n"
            f"Equivalent citations: {air}, {scc}\nJUDGMENT"
        )

    def firm(self, number: int) -> str:
        # Scattered, so that neighbours' names are not within a misspelling of each other.
        name = coin(number * 7_654_321 % 24_000_001).title()
        return f"{name} {self.rng.choice(TRADES)}"

    def citation(self) -> str:
        """A sentence that cites an earlier judgment, if there is one."""
        rng, earlier = self.rng, len(self.cases) - 1
        if not earlier:
            return ""
        copied = self.cited and rng.random() < PREFERENCE
        self.cited.append(rng.choice(self.cited) if copied else rng.randrange(earlier))
        name, air, scc = self.cases[self.cited[-1]]
        return rng.choice(CITING).format(f"{name}, {rng.choice([air, scc, f'{scc} : {air}'])}")


def generate(seeds: Seeds, count: int, seed: int = 0) -> Iterator[str]:
    """The judgments, oldest first."""
    rng = np.random.default_rng(seed)
    vocabulary, reports = Vocabulary(seeds, rng), Reports(count, seed)
    for done in range(0, count, SHARD):
        samples = [seeds.sample(rng) for _ in range(min(SHARD, count - done))]
        sentences = np.concatenate(samples)
        citing = seeds.cites[sentences] & (rng.random(len(sentences)) < LINKED)
        starts = seeds.sentences[sentences]
        lengths = np.where(citing, 0, seeds.sentences[sentences + 1] - starts)
        ends = np.cumsum(lengths)
        places = np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1])
        text, offsets = vocabulary.spell(seeds.tokens[places])

        cuts = [0, *offsets[ends[SENTENCES - 1 :: SENTENCES]].tolist()]
        citations = citing.reshape(-1, SENTENCES).sum(axis=1).tolist()
        paragraphs = zip(cuts, cuts[1:], citations, strict=False)
        for sample in samples:
            lines = [reports.header()]
            own = islice(paragraphs, len(sample) // SENTENCES)
            for number, (start, end, cited) in enumerate(own, 1):
                added = " ".join(reports.citation() for _ in range(cited)) if cited else ""
                lines.append(f"{number}. {str(text[start:end], 'utf-8')}{added}".rstrip())
            yield "\n".join(lines) + "\n"


def write(judgments: Iterator[str], output: Path, form: str) -> int:
    """Write shards, or folders of text files, of a thousand each. Returns the bytes written."""
    size = 0
    named = ((f"g{number}", text) for number, text in enumerate(judgments, 1))
    for number, first in enumerate(named):
        shard = chain([first], islice(named, SHARD - 1))
        place = output / f"generated-{number:04}"
        if form == "jsonl":
            records = [{"id": name, "text": text} for name, text in shard]
            data = msgspec.json.Encoder().encode_lines(records)
            size += place.with_suffix(".jsonl").write_bytes(data)
        else:
            place.mkdir()
            size += sum((place / f"{name}.txt").write_bytes(text.encode()) for name, text in shard)
    return size


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("seeds", type=Path, help="real judgments")
    parser.add_argument("output", type=Path, help="a new or empty folder")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--format", choices=["jsonl", "text"], default="jsonl")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.count < 1 or options.seed < 0:
        parser.error("--count must be at least 1, and --seed at least 0")
    if options.output.is_file() or any(options.output.glob("*")):
        parser.error(f"{options.output} is not an empty folder")
    try:
        seeds = Seeds(bodies(options.seeds))
    except NazeerError as error:
        sys.exit(str(error))
    options.output.mkdir(parents=True, exist_ok=True)
    size = write(generate(seeds, options.count, options.seed), options.output, options.format)
    print(
        f"Wrote {options.count:,} judgments ({size / 1e6:,.0f} MB) to {options.output}. "
        f"Heaps' exponent: {seeds.exponent:.2f}.",
        file=sys.stderr,
    )


if __name__ == "__main__":
    main()
