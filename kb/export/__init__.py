"""The formats in which results leave the knowledge base."""
