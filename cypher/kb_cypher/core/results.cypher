// How many commits have only written results.
RETURN coalesce(head(COLLECT { MATCH (k:KnowledgeBase) RETURN k.results }), 0) AS commits
