// Marks what two values do not have in common, whatever the order and case of their words.

import { el, userText } from "../kit/dom.js";
import { fold } from "../kit/search.js";

/** Words, and single characters of the scripts that put no space between words. */
const WORD = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}\p{M}]+)/u;
/** Beyond so many unshared words, none is taken for a misspelling of another. */
const MOST_RESPELLED = 30;

export function markDifferences(left, right) {
  // Every second piece is a word.
  const sides = [left, right].map((text) => text.split(WORD));
  const words = sides.map(
    (pieces) => new Set(pieces.filter((_, index) => index % 2 === 1).map(fold)),
  );
  const isOwn = (side) => (piece, index) => index % 2 === 1 && !words[1 - side].has(fold(piece));
  const own = sides.map((pieces, side) => pieces.filter(isOwn(side)));
  return sides.map((pieces, side) => {
    const rivals = own[1 - side].length <= MOST_RESPELLED ? own[1 - side] : [];
    return userText(
      pieces.map((piece, index) => (isOwn(side)(piece, index) ? markWord(piece, rivals) : piece)),
    );
  });
}

/** Of a word that mostly starts and ends as one of the `rivals` does, only the middle is marked. */
function markWord(word, rivals) {
  const letters = [...word];
  for (const rival of rivals.map((rival) => [...rival])) {
    const head = commonStart(letters, rival);
    const tail = commonStart(letters.slice(head).reverse(), rival.slice(head).reverse());
    if (2 * (head + tail) <= Math.max(letters.length, rival.length)) continue;
    const piece = (from, to) => letters.slice(from, to).join("");
    const end = letters.length - tail;
    return [piece(0, head), end > head && el("mark", piece(head, end)), piece(end)];
  }
  return el("mark", word);
}

function commonStart(a, b) {
  const differing = a.findIndex((letter, index) => fold(letter) !== fold(b[index] ?? ""));
  return differing < 0 ? a.length : differing;
}
