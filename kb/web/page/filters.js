// The form that narrows the review queue. Its values live in the address, which can be shared.
import { form, h, labelled, select } from "./dom.js";
import { POS_NAMES } from "./lexicon.js";

const DEFAULTS = { min_weight: "0.3", limit: "200" };

const input = (attributes) => (name, value) =>
  h("input", { name, value, placeholder: DEFAULTS[name], ...attributes });
const checkbox = (name, value) => h("input", { name, type: "checkbox", value: "true", checked: value === "true" });
// A value that is not among the choices, such as `pos=noun`, is offered as it is written.
const choice = (labels) => (name, value = "") =>
  select({ name }, { "": "any", [value]: value || "any", ...labels }, value);

const { x: _, ...PARTS_OF_SPEECH } = POS_NAMES;
const YES_OR_NO = { true: "yes", false: "no" };

// By the parameters of GET /api/queue. A list is typed with commas.
const FILTERS = {
  target: { label: "Senses of these words or synsets", control: input({ placeholder: "all" }), isList: true },
  min_weight: { label: "Least weight", control: input({ type: "number", min: 0, max: 1, step: "any" }) },
  pos: { label: "Part of speech", control: choice(PARTS_OF_SPEECH), names: PARTS_OF_SPEECH },
  below: { label: "Below synsets", control: input({ placeholder: "such as dog.n.01" }), isList: true },
  lexname: { label: "Lexicographer files", control: input({ placeholder: "such as noun.food" }), isList: true },
  word: { label: "Proposed words", control: input({ placeholder: "all" }), isList: true },
  adds: { label: "Adds", control: input({ placeholder: "word, sense, twin" }), isList: true },
  in_neighbour: { label: "Already in a neighbour", control: choice(YES_OR_NO), names: YES_OR_NO, isFlag: true },
  model: { label: "Model", control: input({ placeholder: "default" }) },
  limit: { label: "Load at most", control: input({ type: "number", min: 1 }) },
  new_only: { label: "Only words that WordNet lacks", control: checkbox, isFlag: true },
};

/** What the address asks for, read once for the call, the form and its summary alike. */
function read(query) {
  const given = new Map();
  for (const [name, text] of query) {
    const { isList, isFlag } = Object.hasOwn(FILTERS, name) ? FILTERS[name] : {};
    const items = (isList ? text.split(",") : [text]).map((item) => item.trim()).filter(Boolean);
    if (!items.length) continue;
    if (isList) given.set(name, [...new Set([...(given.get(name) ?? []), ...items])]);
    else given.set(name, isFlag ? flag(items[0]) : items[0]);
  }
  if (given.get("new_only") === "false") given.delete("new_only");
  return Object.fromEntries(given);
}

function flag(text) {
  if (/^(1|true|t|yes|y|on)$/i.test(text)) return "true";
  return /^(0|false|f|no|n|off)$/i.test(text) ? "false" : text;
}

/** The parameters of GET /api/queue. One that it does not know goes along, and is refused. */
export const selection = (query) => ({ ...DEFAULTS, ...read(query) });

export function filters(query, go) {
  const apply = (values) =>
    go(`#/review?${new URLSearchParams([...values].filter(([, value]) => value.trim()))}`);
  const given = read(query);
  const typed = (name) => (FILTERS[name].isList ? given[name]?.join(", ") : given[name]);
  const entries = Object.entries(FILTERS);
  const controls = entries.map(([name, { label, control }]) => labelled(label, control(name, typed(name))));
  const active = entries.flatMap(([name, { label, control, names }]) => {
    const value = typed(name) ?? (name === "min_weight" && DEFAULTS.min_weight);
    if (!value) return [];
    return control === checkbox && value === "true" ? label : `${label}: ${names?.[value] ?? value}`;
  });
  return h(
    "details.filters",
    h("summary", "Filters ", h("span.remark", active.join(" · "))),
    form("form.row", apply, controls, h("button.primary", "Apply")),
  );
}
