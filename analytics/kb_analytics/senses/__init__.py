"""The encoder, the tagger, the sense vectors, and the reading of a text with them."""
