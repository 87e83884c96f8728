import { h } from "../dom.js";
import { keepKey } from "../session.js";

export function signInView(problem, proceed) {
  const key = h("input", { type: "password", autocomplete: "off", required: true });
  const submit = (event) => {
    event.preventDefault();
    keepKey(key.value.trim());
    proceed();
  };
  return h(
    "form.card.sign-in",
    { onsubmit: submit },
    h("h1", "Sign in"),
    h("p.muted", "Your key decides which workspace and learners you see. It is forgotten when you close the tab."),
    h("label.field", "API key", key),
    h("p.problem", { role: "alert" }, problem),
    h("button.primary", "Sign in"),
    h("p.hint", h("code", "make demo"), " prints a link that signs in, and ", h("code", "epigraph keys create"), " makes a key."),
  );
}
