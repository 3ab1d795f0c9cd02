// Where the user was in each entry of the browser's history, so that Back returns there.
import { isFocusFree } from "./dom.js";
import { keep, newId } from "./storage.js";

const REMEMBERED = 50;

// By an id in the entry's state. The one that was open before a reload keeps its scroll.
const places = new Map(JSON.parse(sessionStorage.getItem("kb.place") ?? "[]"));
let current;

/** The place of the entry that has just opened. A view may keep its own things in it. */
export function arrive() {
  if (current && !current.isLoading) current.scroll = scrollY;
  const id = history.state?.place ?? newId();
  history.replaceState({ place: id }, "");
  current = Object.assign(places.get(id) ?? { scroll: 0 }, { id, isLoading: true });
  places.delete(id);
  places.set(id, current);
  if (places.size > REMEMBERED) places.delete(places.keys().next().value);
  return current;
}

/** Once its view is shown. */
export function restore(place) {
  if (place !== current) return;
  place.isLoading = false;
  place.wasShown = true;
  if (isFocusFree() && place.focused?.isConnected) place.focused.focus({ preventScroll: true });
  scrollTo(0, place.scroll);
}

history.scrollRestoration = "manual";
addEventListener("focusin", ({ target }) => {
  if (current && target.matches("main *")) current.focused = target;
});
addEventListener("pagehide", () =>
  keep(sessionStorage, "kb.place", JSON.stringify([[current.id, { scroll: scrollY }]])),
);
