// Shows the view that the address names: #/word/bug, #/synset/bug.n.02, #/text and so on.
import { rememberToken } from "./api.js";
import { entry } from "./entry.js";
import { finding } from "./finding.js";
import { home } from "./home.js";
import { arrive, restore } from "./places.js";
import { placing } from "./placing.js";
import { reference } from "./reference.js";
import { review } from "./review.js";
import { search } from "./search.js";
import { empty, load } from "./states.js";
import { text } from "./text.js";
import { verdicts } from "./verdicts.js";

// A view takes the `rest` of the path, its `query`, `go` and its `place`, and gives what to show.
const VIEWS = { "": home, word: entry, synset: entry, find: finding, place: placing, text, review, verdicts, api: reference };

const main = document.querySelector("main");

function go(hash) {
  if (hash === location.hash) show();
  else location.hash = hash;
}

async function show() {
  // The token leaves the address at once, so that sharing a page does not share the token.
  if (location.hash.startsWith("#token=")) {
    rememberToken(decoded(location.hash.slice("#token=".length)));
    history.replaceState(null, "", "#/");
  }
  const [, name, rest, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/);
  const view = Object.hasOwn(VIEWS, name) ? VIEWS[name] : () => empty("There is no such page.");
  document.title = [decoded(rest) || name, "kb"].filter(Boolean).join(" · ");
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  }
  const place = arrive();
  main.focus({ preventScroll: true });
  await load(main, () => view({ rest: decoded(rest), query: new URLSearchParams(query), go, place }));
  restore(place);
}

/** A sense key that is typed into the address has a bare percent sign. */
function decoded(text) {
  try {
    return /%[1-5]:\d/.test(text) ? text : decodeURIComponent(text);
  } catch {
    return text;
  }
}

search(document.querySelector("#search"), go);
addEventListener("hashchange", show);
show();
