// The fields in which a new sense is worded. They hold the texts as they are typed.
import { h, labelled } from "./dom.js";

const parts = (text, separator) => text.split(separator).map((part) => part.trim()).filter(Boolean);

export const typedFrom = ({ definition, examples, synonyms }) =>
  ({ definition, examples: examples.join("\n"), synonyms: synonyms.join(", ") });

/** The texts as POST /api/reviews takes them. */
export const worded = ({ definition, examples, synonyms }) =>
  ({ definition, examples: parts(examples, "\n"), synonyms: parts(synonyms, ",") });

/** Each change is written into `typed`, and then `onChange` is called. */
export function wording(typed, onChange) {
  const field = (label, name, tag, attributes) => {
    const oninput = ({ target }) => {
      typed[name] = target.value;
      onChange();
    };
    const control = h(tag, { name, oninput, ...attributes });
    control.value = typed[name];
    return labelled(label, control);
  };
  return h(
    "div.wording",
    field("Definition", "definition", "textarea", { rows: 2, required: true }),
    field("Examples, one on each line", "examples", "textarea", { rows: 2 }),
    field("Synonyms, with commas", "synonyms", "input", { autocapitalize: "none" }),
  );
}
