// Putting a substitute into a text, and taking it out again whatever was typed meanwhile.

const CONTEXT = 40; // characters kept on each side of a replacement
const ENOUGH = 8; // of those on one side, to know it again

/** The new text, and what `revert` needs. The edits count code points, as the server does. */
export function apply(text, edits) {
  const before = [...text];
  const after = [...text];
  for (const edit of edits.toReversed()) after.splice(edit.start, edit.end - edit.start, edit.new);
  const [left, right] = [before.slice(0, edits[0].start).join(""), before.slice(edits.at(-1).end).join("")];
  const middle = (whole) => whole.slice(left.length, whole.length - right.length);
  const changed = after.join("");
  const around = { left: left.slice(-CONTEXT), right: right.slice(0, CONTEXT) };
  return [changed, { at: left.length, old: middle(text), new: middle(changed), ...around }];
}

/** The text with the old words back, or undefined if the new ones are no longer there. */
export function revert(text, replacement) {
  const { old, new: put, left, right } = replacement;
  let best;
  for (let at = text.indexOf(put); put && at >= 0; at = text.indexOf(put, at + 1)) {
    const [before, after] = [text.slice(0, at), text.slice(at + put.length)];
    const sides = [shared(reversed(before.slice(-CONTEXT)), reversed(left)), shared(after, right)];
    const isKnown = [left, right].some((side, index) =>
      side ? sides[index] >= Math.min(ENOUGH, side.length) : ![before, after][index],
    );
    const runsOn = (/\p{L}$/u.test(before) && !sides[0]) || (/^\p{L}/u.test(after) && !sides[1]);
    // Of places that fit equally, the nearest to where it was.
    const fit = sides[0] + sides[1] - Math.abs(at - replacement.at) / (text.length + replacement.at);
    if (isKnown && !runsOn && !(best?.fit >= fit)) best = { fit, text: before + old + after };
  }
  return best?.text;
}

const reversed = (text) => text.split("").reverse();

function shared(a, b) {
  let length = 0;
  while (length < b.length && a[length] === b[length]) length++;
  return length;
}
