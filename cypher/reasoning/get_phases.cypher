// Whole phase graphs by id.
UNWIND $ids AS id
MATCH (p:PhaseGraph {workspace: $workspace, id: id})
RETURN collect(p {
  .*, createdAt: toString(p.createdAt), used: EXISTS { (p)<-[:INHERITS]-() },
  nodes: COLLECT { MATCH (p)-[:HAS_NODE]->(n) RETURN n {.*} ORDER BY n.index },
  links: [(p)-[:HAS_NODE]->(a)-[r:REQUIRES|SUPPORTS|OPENS|BREAKS]->(b) | [r.index, a.index, type(r), b.index]]
})
