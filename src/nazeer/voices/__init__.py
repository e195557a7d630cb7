"""Who is speaking in a judgment: its opinions, the voice of each stretch, and its holdings."""
