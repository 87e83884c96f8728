// One learner's prerequisite graph, coloured by level, with the frontier marked.

import { inPrerequisiteOrder, isLearnable, under } from "../curriculum.js";
import { whyHref } from "../route.js";
import { graph } from "./graph.js";
import { glyph, labelOf, lookOf } from "./levels.js";

const MOST_NODES = 60;

/** What is curated, plus what their own chats and events touched. */
export function ownMap(curriculum, standings, chats) {
  const given = chats.map((chat) => new Set(chat.propositions.nodes.map((each) => each.id)));
  const touched = [...standings.map((each) => each.proposition), ...chats.flatMap((chat) => chat.propositions.nodes)];
  const truths = new Map([...touched, ...curriculum].map((each) => [each.id, each]));
  return inPrerequisiteOrder(
    [...truths.values()].filter(isLearnable),
    ({ curated, source, target }) => curated || given.some((ids) => ids.has(source.id) && ids.has(target.id)),
  );
}

/** All of a small map; of a large one, what lies nearest to the frontier. */
export function readablePart(truths, frontierIds) {
  if (truths.length <= MOST_NODES) return truths;
  const near = new Set(frontierIds.length ? frontierIds.slice(0, MOST_NODES / 5) : [truths.at(-1).id]);
  for (const id of near) {
    for (const truth of truths) {
      const next = truth.id === id ? truth.requires : truth.requires.includes(id) ? [truth.id] : [];
      next.forEach((each) => near.size < MOST_NODES && near.add(each));
    }
  }
  return truths.filter((each) => near.has(each.id));
}

export function learnerMap(truths, learnerId, standings, frontierIds) {
  const drawn = new Set(truths.map((each) => each.id));
  const inside = truths.map((each) => ({ ...each, requires: each.requires.filter((id) => drawn.has(id)) }));
  const nodes = inside.map(({ id, name, requires }) => {
    const look = lookOf(standings.get(id));
    const ready = frontierIds.includes(id);
    // A requirement that another one already implies would only add a line.
    const implied = (required) => under(inside, requires.filter((other) => other !== required)).has(required);
    return {
      id,
      requires: requires.filter((required) => !implied(required)),
      label: name,
      title: `${name}: ${labelOf(look)}${ready ? ", ready to learn" : ""}`,
      href: whyHref(id, learnerId),
      class: [look, ready && "frontier"],
      icon: (place) => glyph(look, place),
      tag: ready && "Ready",
    };
  });
  return graph("Prerequisite graph", nodes);
}
