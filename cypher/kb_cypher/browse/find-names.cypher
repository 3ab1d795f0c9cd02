// The names that a mistyped label, relationship type or property may have been meant for.
RETURN COLLECT { CALL db.labels() YIELD label RETURN label } AS label,
       COLLECT { CALL db.relationshipTypes() YIELD relationshipType RETURN relationshipType } AS relationship,
       COLLECT { CALL db.propertyKeys() YIELD propertyKey RETURN propertyKey } AS property
