// What is, or once was, tied to these nodes, as [relationship, type, holder, node, properties].
UNWIND $ids AS id
MATCH (node:Proposition|Absorbed|Link|FormerLink {workspace: $workspace, id: id})
MATCH (node)<-[tie:BACKS|ABOUT|GAVE|PLANNED|FOUND|WAS_TIED]-(holder)
RETURN collect([elementId(tie), type(tie), elementId(holder), id, properties(tie)])
