// Everything that was loaded. A node that is being deleted loses its label first and then its
// properties, a few at a time. So those are whole if the label is still there once they are read.
MATCH (s:Source)
WITH s, properties(s) AS source ORDER BY source.name
WITH source WHERE 'Source' IN labels(s)
RETURN source
