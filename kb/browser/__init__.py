"""Neo4j Browser with our colours, captions and guide."""
