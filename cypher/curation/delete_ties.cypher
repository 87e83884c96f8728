// Deletes relationships that this transaction has read.
UNWIND $elementIds AS elementId
MATCH ()-[tie]->() WHERE elementId(tie) = elementId
DELETE tie
