// Everything that was computed, oldest first. core/sources says why the label is read again.
MATCH (r:Run)
WITH r, properties(r) AS run ORDER BY run.started
WITH run WHERE 'Run' IN labels(r)
RETURN run
