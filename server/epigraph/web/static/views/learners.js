// Everyone whom the key sees.

import { allNodes } from "../api.js";
import { fill, h } from "../dom.js";
import { empty, heading } from "../parts/blocks.js";
import { count } from "../parts/words.js";
import { href } from "../route.js";

const MOST_LEARNERS = 5000;
const SHOWN = 120;

const LEARNERS = `query Learners($after: String) {
  learners(first: 500, after: $after) {
    nodes { id name misconceptions(first: 1) { totalCount nodes { proposition { name } } } }
    pageInfo { hasNextPage endCursor }
  }
}`;

export async function learnersView({ viewer, render }) {
  const learners = await allNodes(LEARNERS, {}, (data) => data.learners, MOST_LEARNERS);
  if (viewer.role === "LEARNER" && learners.length) return location.replace(href("learner", learners[0].id));
  if (!learners.length) {
    return render(empty("No learners yet", ["A learner appears with their first chat or attempt. ", h("a", { href: href("try") }, "Try a chat"), "."]));
  }
  learners.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const list = h("ul.directory");
  const note = h("p.muted", { role: "status" });
  const filter = (text) => {
    const found = learners.filter(({ id, name }) => `${name} ${id}`.toLowerCase().includes(text.trim().toLowerCase()));
    fill(list, found.slice(0, SHOWN).map(entry));
    fill(note, !found.length && "Nobody has that name.", found.length > SHOWN && `And ${found.length - SHOWN} more. Search to find them.`);
  };
  filter("");
  render(
    heading(
      "Learners",
      `${learners.length < MOST_LEARNERS ? "" : "The first "}${count(learners.length, "learner")}`,
      h("input", { type: "search", placeholder: "Find a learner", "aria-label": "Find a learner", oninput: ({ target }) => filter(target.value) }),
    ),
    h("div.stack", list, note),
  );
}

function entry({ id, name, misconceptions: { totalCount, nodes } }) {
  const held = totalCount ? `Holds “${nodes[0].proposition.name}”${totalCount > 1 ? ` and ${totalCount - 1} more` : ""}` : "No known misconception";
  return h("li", h("a.card", { href: href("learner", id) }, h("h2", name), h("span.hint", held)));
}
