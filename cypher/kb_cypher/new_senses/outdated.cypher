// A source's senses that belong to any version but the one to keep, if there is one.
MATCH (sense:NewSense {source: $name})
WHERE any(load IN sense.loads WHERE $keep IS NULL OR load <> $keep)
RETURN collect(sense.id) AS ids
