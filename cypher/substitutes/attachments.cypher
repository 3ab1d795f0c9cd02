// The words proposed for some synsets, each with its greatest weight among the models.
UNWIND $synsets AS id
MATCH (word:Word)-[proposal:ATTACHED_TO]->(:Synset {id: id})
WITH id, word, max(proposal.weight) AS weight
RETURN collect([id, word.name, weight]) AS attachments
