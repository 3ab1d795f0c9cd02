// What a part of the page shows while it waits, when there is nothing, and when a call fails.
import { rememberToken } from "./api.js";
import { button, fill, form, h, isFocusFree, labelled } from "./dom.js";

const latest = new WeakMap();

export const empty = (...message) => h("p.empty", withCode(message));

export const waiting = (message = "Loading…") => h("p.loading", { role: "status" }, message);

/** Fill an element with what `build` gives. Of several calls for one element, the last wins. */
export async function load(element, build, message) {
  const turn = Symbol();
  latest.set(element, turn);
  element.ariaBusy = "true";
  fill(element, waiting(message));
  let content;
  try {
    content = await build();
  } catch (error) {
    content = failure(error, () => load(element, build, message));
  }
  if (latest.get(element) !== turn) return;
  element.ariaBusy = "false";
  fill(element, content);
  if (isFocusFree()) element.querySelector("[autofocus]")?.focus();
}

export function failure(error, retry) {
  if (error.status === 401) return tokenForm(retry);
  // No such word, or nothing loaded yet: the answer is sound, and there is nothing to show.
  if (error.status === 404 || error.status === 409) return empty(error.message);
  return alarm(error.message, !(error.status < 500) && button("Try again", retry));
}

export const alarm = (message, action) =>
  h("p.failure", { role: "alert" }, withCode([message]), " ", action);

function tokenForm(retry) {
  const submit = (given) => {
    rememberToken(given.get("token"));
    retry();
  };
  const input = h("input", { name: "token", type: "password", required: true, autofocus: true });
  const fault = localStorage.getItem("kb.token") ? "That token is not this server's." : "";
  return form(
    "form.prompt",
    submit,
    h("p", { role: "alert" }, withCode([`${fault} Give the token that \`kb serve\` printed.`])),
    labelled("Token", input),
    h("button.primary", "Continue"),
  );
}

/** The server's messages put commands between backticks. */
const withCode = (parts) =>
  parts.map((part) =>
    typeof part === "string"
      ? part.split(/`(.+?)`/).map((text, at) => (at % 2 ? h("code", text) : text))
      : part,
  );
