// One chat beside what was kept from it, and what was dropped.

import { allNodes, query } from "../api.js";
import { h } from "../dom.js";
import { card, empty, heading, learnerLink, listOf, whyLink } from "../parts/blocks.js";
import { highlight } from "../parts/quotes.js";
import { count, sentenceCase } from "../parts/words.js";

const CHAT = `query Chat($id: ID!) {
  chat(id: $id) {
    id title extracted
    learner { id name }
    latestRun { proposer propositionsAdded linksAdded eventsWritten drops { ref rule reason } error { message } }
    propositions(first: 1000) {
      nodes { id name statement kind evidence(chatId: $id, first: 30) { nodes { text start end turn { index } } } }
    }
  }
}`;

const TURNS = `query Turns($id: ID!, $after: String) {
  chat(id: $id) { turns(first: 500, after: $after) { nodes { index speaker text } pageInfo { hasNextPage endCursor } } }
}`;

const PROPOSERS = new Map([
  ["rules", "Found by the built-in rules, since no model is set."],
  ["caller", "From a proposal that was sent with the chat."],
]);

export async function chatView({ id, params, render }) {
  const chat = id && (await loadChat(id));
  if (!chat) return render(empty("There is no such chat", "It was deleted, or your key does not open it."));
  render(heading(chat.title ?? chat.id, [learnerLink(chat.learner), ` · ${count(chat.turns.length, "turn")}`]), findings(chat));
  const turn = document.getElementById(`turn-${params.turn}`);
  turn?.classList.add("chosen");
  turn?.scrollIntoView({ block: "center" });
}

export async function loadChat(id) {
  const [{ chat }, turns] = await Promise.all([query(CHAT, { id }), allNodes(TURNS, { id }, (data) => data.chat?.turns)]);
  return chat && { ...chat, turns };
}

export function findings({ learner, turns, propositions, latestRun: run, extracted }) {
  const spans = propositions.nodes.flatMap(({ kind, evidence }) =>
    evidence.nodes.map((quote) => ({ ...quote, mistaken: kind === "MISCONCEPTION" })),
  );
  const byTurn = Map.groupBy(spans, (span) => span.turn?.index);
  const bubble = ({ index, speaker, text }) =>
    h(
      "li",
      { id: `turn-${index}`, class: speaker.toLowerCase() },
      h("span.eyebrow", speaker === "LEARNER" ? learner.name : "Tutor"),
      h("p", { dir: "auto" }, text ? highlight(text, byTurn.get(index) ?? []) : h("span.muted", "A quiz, or another tool")),
    );
  const kept = (each) => [
    h("div.row", h("h3", whyLink(each, learner.id)), h("span.pill", { class: each.kind.toLowerCase() }, sentenceCase(each.kind))),
    each.statement.replace(/\.$/, "") !== each.name && h("p", each.statement),
    h("p.hint", `Backed by ${count(each.evidence.nodes.length, "quote")}`),
  ];
  const dropped = ({ ref, rule, reason }) => [h("div.row", h("code", ref), h("span.pill", sentenceCase(rule))), h("p", reason)];
  return h(
    "div.columns",
    card("The chat", "The words that back a claim are marked; a wavy line means a misconception.", h("ol.turns", turns.map(bubble))),
    h(
      "div.stack",
      card(
        "Kept",
        run?.proposer && (PROPOSERS.get(run.proposer) ?? `Proposed by ${run.proposer}.`),
        run?.error && h("p.problem", run.error.message),
        listOf(propositions.nodes, kept, extracted ? "No claim was found that the words back." : "This chat has not been read yet."),
        run && h("p.hint", `The latest run added ${count(run.propositionsAdded, "claim")}, ${count(run.linksAdded, "link")} and ${count(run.eventsWritten, "event")}.`),
      ),
      card("Dropped", "Proposed in the latest run, and left out by the verifier.", listOf(run?.drops ?? [], dropped, "Nothing was dropped.")),
    ),
  );
}
