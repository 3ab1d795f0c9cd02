// The words that the default model proposes for some synsets.
UNWIND $synsets AS id
MATCH (word:Word)-[proposal:ATTACHED_TO {model: 'default'}]->(:Synset {id: id})
WITH id, word.name AS name, proposal.weight AS weight
WHERE name IS NOT NULL AND weight IS NOT NULL  // else another command has just deleted it
RETURN collect([id, name, weight]) AS attachments
