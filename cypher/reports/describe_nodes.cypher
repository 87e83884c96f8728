// Nodes that this transaction has listed, each with what it points at.
UNWIND $elementIds AS elementId
MATCH (n) WHERE elementId(n) = elementId
RETURN {
  labels: labels(n),
  properties: [key IN keys(n) | [key, CASE WHEN n[key] IS :: ZONED DATETIME THEN toString(n[key]) ELSE n[key] END]],
  references: [(n)-[r]->(m) | [type(r), m {.id, .statement}, r {.level, .text, .reason, .status, .value, .description}]]
}
