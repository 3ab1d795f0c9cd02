// Who is reviewing. Each tab has a name of its own, so two people can share a browser.
import { form, h, labelled } from "./dom.js";
import { keep, newId } from "./storage.js";

const KEY = "kb.reviewer";

export const tab = sessionStorage.getItem("kb.tab") ?? newId();
keep(sessionStorage, "kb.tab", tab);

export const reviewer = () => sessionStorage.getItem(KEY) ?? undefined;

export const forgetReviewer = () => sessionStorage.removeItem(KEY);

export function setReviewer(typed) {
  const name = typed.trim().replace(/\s+/g, " ");
  for (const storage of [sessionStorage, localStorage]) keep(storage, KEY, name);
}

/** It offers the name that this browser gave last. */
export function nameField(attributes = {}) {
  const value = localStorage.getItem(KEY);
  const rules = { required: true, pattern: ".*\\S.*", maxlength: 200 };
  const onfocus = ({ target }) => target.select();
  return labelled("Name", h("input", { name: "name", value, onfocus, ...rules, ...attributes }));
}

export function askName(then) {
  const submit = (given) => {
    setReviewer(given.get("name"));
    then();
  };
  return form(
    "form.prompt",
    submit,
    h("h1", "Who is reviewing?"),
    h("p", "Your name is kept with each verdict. Reviewers who work at once need different names."),
    nameField({ autofocus: true }),
    h("button.primary", "Start"),
  );
}
