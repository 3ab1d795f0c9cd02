// Every pointer between synsets, as columns. One that joins two words names them.
MATCH (s:Synset)-[pointer]->(other:Synset)
RETURN collect(coalesce(s.id, '')) AS sources,
       collect(coalesce(other.id, '')) AS targets,
       collect(CASE WHEN pointer.instance THEN 'INSTANCE_' ELSE '' END + type(pointer)) AS types,
       collect(coalesce(pointer.from_word, '')) AS from_words,
       collect(coalesce(pointer.to_word, '')) AS to_words
