// Every sense, as columns. A proper one is never spelt in lower case: Paris, but not bug.
MATCH (w:Word)-[sense:IN_SYNSET]->(s:Synset)
RETURN collect(coalesce(w.id, '')) AS words,
       collect(coalesce(s.id, '')) AS synsets,
       collect(coalesce(sense.rank, 1)) AS ranks,
       collect(coalesce(sense.count, 0)) AS counts,
       collect(coalesce(sense.key, '')) AS keys,
       collect(none(form IN coalesce(sense.forms, [w.name]) WHERE form = toLower(form))) AS proper,
       collect(coalesce(sense.offensive, false)) AS offensive
