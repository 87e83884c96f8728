// The learners whose chats or events touch a proposition.
MATCH (:Proposition {workspace: $workspace, id: $id})<-[:GAVE|ABOUT]-()<-[:HAD|DID]-(l:Learner)
RETURN collect(DISTINCT l.id)
