"""From a chat to propositions, links and the words that back them."""
