// Every synset, as columns.
MATCH (s:Synset) WHERE s.id IS NOT NULL
WITH s ORDER BY s.id
RETURN collect(s.id) AS ids,
       collect(coalesce(s.name, s.id)) AS names,
       collect(coalesce(s.lemmas, [])) AS lemmas,
       collect(coalesce(s.definition, '')) AS definitions,
       collect(coalesce(s.examples, [])) AS examples,
       collect(coalesce(s.lexname, '')) AS lexnames,
       collect(coalesce(s.ili, '')) AS ilis,
       collect(coalesce(s.satellite, false)) AS satellites
