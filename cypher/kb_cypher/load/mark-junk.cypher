// Why each word is no English word, or null. A word that a user's own table lists is never junk.
WITH COLLECT { MATCH (s:Source {kind: 'ppdb', licence: 'unknown'}) RETURN s.load } AS tables
UNWIND $rows AS row
MATCH (w) WHERE elementId(w) = row[0]
  AND NOT ($mined AND tables <> [] AND EXISTS { (w)-[e:PARAPHRASE]-() WHERE e.load IN tables })
SET w.junk = row[1]
