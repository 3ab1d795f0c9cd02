"""The words and senses of a corpus that the knowledge base lacks."""
