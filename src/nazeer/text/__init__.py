"""Rules of language that several readers share: words, sentences, footnotes, numerals and dates."""
