// Puts propositions and links on the map of the chat's learner.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
UNWIND $ids AS id
MATCH (given:Proposition|Link {workspace: $workspace, id: id})
MERGE (chat)-[gave:GAVE]->(given)
SET gave.planned = id IN $plannedIds
