"""The features that the default ranker scores its candidates by.

A case: its text score and its best citer's, its own vote and its citers', whether it cites the
voters, and how often it is cited. For a draft, also how far it stands out in each window of about
120 words, and the draft's pairs of words that it contains. For a few sentences or a story in the
first person, only its match and a little of its votes.

A provision: votes, how heavily the voters rely on it, a classifier from facts to provisions, and
the match of its own text. For everyday wording, about 150 everyday matters with their usual
provisions, the catalogue's words and the encoder. There, votes count as far as the wording is usual
in judgments.

An authority: its own text's score, where that is stored; votes, by the voters' rank, score and
date, by how often each mentions it, and by co-citation; the words around its citations; its age;
how often and how lately it is cited; and whether it is followed or criticised. A vote counts 1.5 if
the case is followed, 0.5 if it is distinguished or only counsel or a dissent cites it, and nothing
if it is disapproved. A provision's leading cases also gain by the number and share of their citers
that apply it.

These were measured and left out, as each added about .01 MAP or less on the mined queries:

- Cases: votes at other depths or weighed by mentions; co-citation; shared provisions; shared
  citations of cases that are not stored; the words around a citation; feedback from the top
  results; topic vectors; a judgment's opening or best passage; a weight for each word; larger
  networks; cosines; a projection of the vectors, trained on facts and cited cases; LambdaMART.
- Stories (by MRR, on the development queries): whitened vectors; a fourth passage of facts; adding
  the words nearest in meaning; weighing words by the encoder; a cross-encoder over the top eight.
- Drafts: runs of three to five words; other windows; reranking more cases; phrases that a case
  shares with those citing it.
- Provisions: votes for the whole Act; co-occurrence; recent voters; a larger or longer-trained
  classifier. Halving its judgments costs .015, so more of them is the likeliest gain.
- Authorities: deeper votes; feedback; shared provisions; other losses; boosted trees.
"""
