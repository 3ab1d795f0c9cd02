// The search box: a combobox that completes words, and opens a word's page or searches by meaning.
import { get } from "./api.js";
import { fill, h, isChord, isTyping } from "./dom.js";
import { address } from "./lexicon.js";
import { marked } from "./offence.js";

const PAUSE = 80; // milliseconds without a key

export function search(form, go) {
  const [input, list] = form.children;
  let addresses = []; // of the options
  let chosen = -1;
  let timer;

  function offer(words, description) {
    const options = words.map((word) => [address("word", word), marked(word, word)]);
    if (description) options.push([address("find", description), h("i", `Find by meaning: ${description}`)]);
    addresses = options.map(([hash]) => hash);
    const option = ([hash, label], at) =>
      h("li", { role: "option", id: `completion-${at}`, onclick: () => open(hash) }, label);
    fill(list, options.map(option)).hidden = !options.length;
    input.ariaExpanded = String(!list.hidden);
    choose(-1);
  }

  function choose(place) {
    chosen = place;
    [...list.children].forEach((option, at) => (option.ariaSelected = String(at === chosen)));
    input.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
  }

  async function complete() {
    const [prefix, turn] = [input.value, timer];
    // If this fails, so will the look-up, which then says why.
    const found = prefix.trim() ? await get("completions", { prefix }).catch(() => []) : [];
    if (turn === timer) offer(found, (!found.length || /\S\s+\S/.test(prefix)) && prefix.trim());
  }

  function close() {
    clearTimeout(timer);
    timer = undefined;
    offer([]);
  }

  function open(hash) {
    close();
    input.value = "";
    go(hash);
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    choose(-1);
    timer = setTimeout(complete, PAUSE);
  });
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") list.hidden ? input.blur() : close();
    if (!step) return;
    event.preventDefault();
    const places = addresses.length + 1; // and the typed text
    choose(((chosen + 1 + step + places) % places) - 1);
  });
  // Or the box would lose the focus, and close the list, before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (text) open(addresses[chosen] ?? address("word", text));
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTyping(event) || isChord(event)) return;
    event.preventDefault();
    input.focus();
  });
}
