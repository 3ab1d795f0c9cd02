// Count a commit that only writes results. Any commit that is not counted may be an edit.
MATCH (k:KnowledgeBase)
SET k.results = coalesce(k.results, 0) + 1
