// Our labels that are in use in a database that kb has not marked.
CALL db.labels() YIELD label
WHERE label IN ['Word', 'Synset', 'Sentence', 'Cluster', 'Source', 'Run', 'KnowledgeBase',
                'BlockedPair', 'NewSense']
  AND NOT EXISTS { MATCH (k:KnowledgeBase) WHERE k.schema IS NOT NULL }
  AND EXISTS { MATCH (n) WHERE label IN labels(n) }
RETURN collect(label) AS labels
