// All that a curriculum listed when it was last imported. No row if there is none.
MATCH (c:Curriculum {workspace: $workspace, id: $id})
RETURN {
  name: c.name,
  propositions: [(c)-[:LISTS]->(p:Proposition|Absorbed) | p.id],
  links: [(c)-[:LISTS]->(link:Link) | [link.id, [(link)-[:FROM]->(source) | source.id][0]]],
  topics: [(c)-[:LISTS]->(t:Topic) | t {.*}],
  memberships: [(c)-[:LISTS]->(t:Topic)<-[r:IN_TOPIC]-(member)
    WHERE EXISTS { (member)<-[:LISTS]-(c) } | [member.id, member:Topic, t.id, r.position]]
}
