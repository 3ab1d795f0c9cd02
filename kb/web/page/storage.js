// What the browser keeps: `sessionStorage` for one tab, and `localStorage` for all and for good.

/** Keep a text, or forget an empty one. A full storage must not stop the work. */
export function keep(storage, key, text) {
  try {
    if (text) storage.setItem(key, text);
    else storage.removeItem(key);
  } catch {
    storage.removeItem(key); // or an older text would come back
  }
}

/** Not `crypto.randomUUID`, which a page lacks if it came from another machine without TLS. */
export const newId = () => Math.random().toString(36).slice(2);
