// Delete what $targets (or all targets, if that is null) proposed for $words under this model.
UNWIND $words AS id
MATCH (:Word {id: id})-[a:ATTACHED_TO {model: $model}]->()
WHERE $targets IS NULL OR any(target IN a.via WHERE target IN $targets)
DELETE a
