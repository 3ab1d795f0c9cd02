// A button that copies a text.
import { button, h } from "./dom.js";

const SHOWN = 2000; // milliseconds

/** `text` is a function, so that the button copies what is there when it is pressed. */
export function copyButton(text, attributes = {}) {
  const control = button("Copy", press, { "aria-live": "polite", ...attributes });
  async function press() {
    control.textContent = (await copy(text())) ? "Copied" : "Not copied";
    setTimeout(() => (control.textContent = "Copy"), SHOWN);
  }
  return control;
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that came from another machine without TLS has only the old way.
    const [before, box] = [document.activeElement, h("textarea.unseen", { readonly: true }, text)];
    document.body.append(box);
    box.select();
    const isCopied = document.execCommand("copy");
    box.remove();
    before.focus({ preventScroll: true });
    return isCopied;
  }
}
