// Marks what the proposer saw as covered. The chat stays due if it has grown since.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
SET chat.checkpoint = CASE WHEN chat.checkpoint > $revision THEN chat.checkpoint ELSE $revision END
SET chat.dueAt = CASE WHEN chat.checkpoint < chat.revision THEN chat.dueAt END
