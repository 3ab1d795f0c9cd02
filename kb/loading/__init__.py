"""From the records of `loaders` to nodes and edges, one file for each kind of source."""
