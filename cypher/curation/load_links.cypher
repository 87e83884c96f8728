// The links of these propositions, and the former links of all that they stand for.
UNWIND $ids AS id
MATCH (:Proposition {workspace: $workspace, id: id})<-[:UNIFIED_INTO]-*(member)
WITH collect(member) AS members
RETURN {
  memberIds: [member IN members | member.id],
  links: COLLECT {
    UNWIND members AS member
    MATCH (member)<-[:FROM|TO]-(link:Link)
    WITH DISTINCT link
    MATCH (source)<-[:FROM]-(link)-[:TO]->(target)
    RETURN link {.*, source: source.id, target: target.id}
  },
  formerLinks: COLLECT {
    UNWIND members AS member
    MATCH (member)<-[:WAS_FROM|WAS_TO]-(link:FormerLink)
    WITH DISTINCT link
    MATCH (source)<-[:WAS_FROM]-(link)-[:WAS_TO]->(target)
    RETURN link {.*, source: source.id, target: target.id}
  }
}
