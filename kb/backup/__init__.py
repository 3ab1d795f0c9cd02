"""A knowledge base in one file, read and written over Bolt so that any server will do."""
