// Asks for a later background run, or takes that request as answered.
MATCH (chat:Chat {workspace: $workspace, id: $chatId})
SET chat.dueAt = CASE WHEN $due THEN coalesce(chat.dueAt, datetime()) END
