"""What the methods of a knowledge base return. Standard library only, to import quickly."""
