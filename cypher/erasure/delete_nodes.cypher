// Deletes nodes that this transaction has listed.
UNWIND $elementIds AS elementId
MATCH (n) WHERE elementId(n) = elementId
DETACH DELETE n
