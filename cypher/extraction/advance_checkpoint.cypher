// Marks what the proposer saw as covered. The chat stays due if it has grown since.
// Returns its epoch, which says whether it was rewritten meanwhile.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
SET chat.checkpoint = $revision, chat.extractedTurns = $turns,
  chat.dueAt = CASE WHEN $revision < chat.revision THEN chat.dueAt END
RETURN chat.epoch
