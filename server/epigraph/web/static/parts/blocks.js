// The pieces that every view is laid out with.

import { h } from "../dom.js";
import { go, href, whyHref, withParams } from "../route.js";
import { day, moment } from "./words.js";

export const heading = (title, subtitle, ...controls) =>
  h("header.heading", h("div", h("h1", title), h("p.muted", subtitle)), h("div.controls", controls));

export const card = (title, hint, ...body) =>
  h("section.card", { "aria-label": title }, h("h2", title), hint && h("p.hint", hint), body);

/** A list of `draw(item)`, or else a sentence that says why there is none. */
export const listOf = (items, draw, otherwise) =>
  items.length ? h("ul.items", items.map((item) => h("li", draw(item)))) : h("p.muted", otherwise);

export const empty = (title, ...help) => h("section.empty", h("h1", title), help.map((line) => h("p", line)));

export const failure = (error, retry) =>
  h(
    "section.empty",
    { role: "alert" },
    h("h1", "That did not load"),
    h("p", error.message),
    h("button", { onclick: retry }, "Try again"),
  );

export const when = (time) => h("time", { datetime: time, title: moment(time) }, day(time));

export const whyLink = ({ id, name }, learnerId) =>
  h("a", { href: whyHref(id, learnerId), "data-key": `why ${id} ${learnerId}` }, name);

export const whyLinks = (propositions, learnerId) =>
  propositions.map((each, index) => [index > 0 && ", ", whyLink(each, learnerId)]);

export const learnerLink = ({ id, name }) => h("a", { href: href("learner", id) }, name);

/** A menu of `{id, name}` that leads to `address(id)`. */
export const picker = (label, options, chosenId, address) =>
  h(
    "label.picker",
    h("span", label),
    h(
      "select",
      { "data-key": label, onchange: ({ target }) => go(address(target.value)) },
      options.map(({ id, name }) => h("option", { value: id, selected: id === chosenId }, name)),
    ),
  );

export const goalPicker = (truths, goalId) =>
  picker(
    "Goal",
    [{ id: "", name: "Everything" }, ...truths.toSorted((a, b) => a.name.localeCompare(b.name))],
    goalId,
    (goal) => withParams({ goal, from: null }),
  );

/** Runs `work` with `button` disabled, and shows a refusal in `alert`. */
export async function busy(button, alert, work) {
  button.disabled = true;
  alert.textContent = "";
  try {
    await work();
  } catch (error) {
    alert.textContent = error.message;
  } finally {
    button.disabled = false;
  }
}

export function actionButton(label, work) {
  const alert = h("p.problem", { role: "alert" });
  const button = h("button", { "data-key": label, onclick: () => busy(button, alert, work) }, label);
  return h("div.action", button, alert);
}
