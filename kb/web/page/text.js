// A text with each word's sense, and substitutes that can be put in.
import { post } from "./api.js";
import { copyButton } from "./clipboard.js";
import { button, fill, form, h, isFocusFree, labelled, reveal } from "./dom.js";
import { gaps } from "./gaps.js";
import { placingAddress, POS_NAMES, senseName, sourceMark, synsetLink, weight, wordLink } from "./lexicon.js";
import { marked } from "./offence.js";
import { apply, revert } from "./replacements.js";
import { empty, load } from "./states.js";
import { keep } from "./storage.js";

const EXAMPLE = "The bright student found a bug in the program and fixed it quickly.";
const SURE = 0.5;

const isMissing = (word) => word.missing >= SURE;
const percent = (chance) => `${Math.round(100 * chance)}%`;

// Made once, so that a look at a word's page, and the way back, lose nothing.
let view;

export const text = () => (view ??= editor());

function editor() {
  const box = h("textarea", { rows: 4, placeholder: EXAMPLE });
  const tagged = h("div.tagged");
  const lacking = h("div", { "aria-live": "polite" });
  const panel = h("div", { "aria-live": "polite" });
  const side = h("aside.sticky", { tabindex: -1, "aria-label": "The chosen word" }, panel);
  const remark = h("span.remark", { role: "status" });
  const replacements = JSON.parse(sessionStorage.getItem("kb.replacements") ?? "[]");
  const undoButton = button("Undo", undo);
  const chosen = () => tagged.querySelector("[aria-pressed=true]");

  function save() {
    keep(sessionStorage, "kb.text", box.value);
    keep(sessionStorage, "kb.replacements", JSON.stringify(replacements));
    undoButton.ariaDisabled = String(!replacements.length); // `disabled` would drop the focus
    fill(remark);
  }

  function change(value, focusAt) {
    box.value = value;
    save();
    tag(focusAt);
  }

  function undo() {
    const last = replacements.pop();
    if (!last) return;
    const reverted = revert(box.value, last);
    if (reverted !== undefined) return change(reverted);
    save();
    fill(remark, `“${last.new}”, which replaced “${last.old}”, has been edited since. It is left as it is.`);
  }

  async function tag(focusAt) {
    const given = box.value;
    fill(panel);
    fill(lacking);
    const build = async () => {
      if (!given.trim()) return empty("Type or paste a text, and each word gets its sense.");
      const { words } = await post("disambiguate", { text: given, asterisks: false });
      if (!words.length) return empty("WordNet has none of this text's content words.");
      closePanel();
      return withSenses(given, words, (word) => choose(given, word));
    };
    await load(tagged, build, "Choosing senses…");
    if (focusAt === undefined || !isFocusFree()) return;
    const buttons = [...tagged.querySelectorAll("[data-end]")];
    (buttons.find((word) => word.dataset.end > focusAt) ?? box).focus();
  }

  async function findGaps() {
    await load(lacking, () => gaps(box.value), "Looking for gaps…");
    reveal(lacking.firstElementChild);
  }

  function closePanel() {
    const word = chosen();
    word?.setAttribute("aria-pressed", "false");
    word?.focus();
    fill(panel, empty("Choose a word for its definition and substitutes."));
  }

  function choose(given, word) {
    const [[start, end]] = word.spans;
    const list = h("div");
    const putIn = ({ edits }) => {
      if (box.value !== given) return fill(list, empty("The text has changed. Find its senses again."));
      const [changed, replacement] = apply(given, edits);
      replacements.push(replacement);
      change(changed, start + (changed.length > given.length ? 1 : 0));
    };
    const option = (one) => h("li", button([marked(one.form, one.lemma), " ", weight(one.score)], () => putIn(one)));
    const substitutes = async () => {
      const found = await post("substitute", { text: given, start, end, pos: word.pos });
      if (!found.substitutes.length) return empty("No word can stand in its place.");
      return h("ul.substitutes", found.substitutes.map(option));
    };
    fill(
      panel,
      button("Close", closePanel, { class: "close" }),
      h("p.members", wordLink(`${word.lemma}.${word.pos}`, { label: word.lemma }), " ", senseName(word)),
      h("p.remark", `${POS_NAMES[word.pos]} · ${percent(word.probability)} sure`),
      h("p.definition", word.definition),
      word.hypernym_name && h("p.remark", "WordNet lacks this sense. Its place is at ", synsetLink(word.hypernym_name), "."),
      isMissing(word) && noneFits(given, word),
      h("h2", "Substitutes"),
      list,
    );
    // The panel takes the focus now. A substitute never does, as the next space would put it in.
    side.focus({ preventScroll: true });
    reveal(chosen());
    load(list, substitutes, "Finding substitutes…");
  }

  box.value = sessionStorage.getItem("kb.text") ?? "";
  box.toggleAttribute("autofocus", !box.value);
  box.addEventListener("input", () => {
    box.removeAttribute("autofocus");
    save();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) tag();
  });
  side.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && chosen()) closePanel();
  });
  save();
  tag();
  return h(
    "article.columns",
    h("div.heading", h("h1", "Senses and substitutes")),
    h(
      "div",
      form(
        "form.text",
        () => change(box.value.trim() ? box.value : EXAMPLE),
        labelled("Text", box),
        h("div.row", h("button.primary", "Find senses"), button("Find gaps", findGaps), undoButton, copyButton(() => box.value), remark),
      ),
      lacking,
      tagged,
    ),
    side,
  );
}

function noneFits(text, { lemma, pos, start, missing }) {
  const at = [...text].slice(0, start).join("").length;
  const examples = new Intl.Segmenter("en", { granularity: "sentence" }).segment(text).containing(at).segment.trim();
  const define = h("a", { href: placingAddress({ word: lemma, pos, examples }) }, "Define a new one");
  return h("p.notice", `The chance is ${percent(missing)} that no known sense fits. `, define, ".");
}

/** The text, with each word as a button over the name of its sense. */
function withSenses(given, words, choose) {
  const characters = [...given]; // the server counts code points, and not UTF-16 units
  const slice = (start, end) => characters.slice(start, end).join("");
  const spans = words.flatMap((word) => word.spans.map(([start, end]) => ({ start, end, word })));
  const paragraph = h("p");
  let at = 0;
  for (const { start, end, word } of spans.sort((a, b) => a.start - b.start)) {
    const press = ({ currentTarget }) => {
      paragraph.querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
      currentTarget.ariaPressed = "true";
      choose(word);
    };
    const name = h("small", marked(sourceMark(word.source) || word.name, word.lemma));
    const label = [h("span.token", slice(start, end)), " ", name, isMissing(word) && [" ", h("small", "no known sense fits")]];
    const attributes = {
      title: word.definition,
      class: isMissing(word) ? "missing" : word.probability < SURE && "unsure",
      "aria-pressed": "false",
      "data-end": end,
    };
    paragraph.append(slice(at, start), button(label, press, attributes));
    at = end;
  }
  paragraph.append(slice(at));
  return paragraph;
}
