// Building elements. A string only ever becomes a text node, so nobody's words are read as HTML.

/** `h("a.word", {href, onclick}, "bug")`. The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if ((value ?? false) !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

/** Replace what an element holds. Lists are flattened, and what is falsy is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(event.target));
  };
  return h(selector, { onsubmit }, children);
}

export const labelled = (label, input) => h("label", h("span", label), input);

/** `choices` are the labels by value, in an object or a Map. */
export function select(attributes, choices, chosen) {
  const pairs = choices instanceof Map ? [...choices] : Object.entries(choices);
  return h("select", attributes, pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

export const joined = (items, separator = ", ") => items.map((item, at) => [at && separator, item]);

/** The first few items, and a button for the rest. */
export function few(items, limit, separator = ", ") {
  if (items.length <= limit + 1) return joined(items, separator);
  const list = h("span", joined(items.slice(0, limit), separator), " ");
  const showAll = () => {
    fill(list, joined(items, separator));
    const next = items[limit];
    (next.querySelector("a") ?? next).focus();
  };
  list.append(button(`${items.length - limit} more`, showAll, { class: "plain" }));
  return list;
}

/** Rows of `[label, content]`. One with nothing in it is left out. */
export function fields(...rows) {
  const filled = rows.filter(([, content]) => content && content.length !== 0);
  return filled.length && h("dl", filled.map(([label, value]) => [h("dt", label), h("dd", value)]));
}

export const number = (n) => n.toLocaleString("en");
export const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** Scroll as little as brings an element into view. */
export const reveal = (element) => element?.scrollIntoView({ block: "nearest" });

/** Whether nothing has the focus. What arrives late must not take it from where the user is. */
export const isFocusFree = () => document.activeElement.matches("body, main");

/** Fill an element with what needs the user's eye, and the focus too unless they are typing. */
export function present(element, ...children) {
  reveal(fill(element, children));
  if (!isTyping({ target: document.activeElement })) element.querySelector("[autofocus]")?.focus();
}

export const isTyping = (event) => event.target.matches("input, textarea, select");
export const isChord = (event) => event.ctrlKey || event.metaKey || event.altKey;
