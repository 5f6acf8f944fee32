/** Code and maths, closed or still open, hold no break. A break is the first group. */
const BREAKS =
  /```[\s\S]*?(?:```|$)|\$\$[\s\S]*?(?:\$\$|$)|\\\[[\s\S]*?(?:\\\]|$)|\$[^\s\d$][^$\n]*(?:\$|$)|\*\*[^*\n]*(?:\*\*|$)|((?<!^\d+|\b(?:e\.g|i\.e|Mrs?|Ms|Dr|vs))[.!?]["”’)]*\s|[。！？][”’）]*(?=[^”’）])|\n)/g;
/** A sentence shorter than this joins the next, so that captions do not flicker. */
const SHORTEST = 16;

/** Cuts text that is still arriving into the sentences that are whole, and the rest. */
export function wholeSentences(text: string): [sentences: string[], rest: string] {
  const sentences: string[] = [];
  let from = 0;
  for (const match of text.matchAll(BREAKS)) {
    const to = match.index + match[0].length;
    if (!match[1] || to - from < SHORTEST || /\n\d+\.\s$/.test(text.slice(from, to))) continue;
    sentences.push(text.slice(from, to));
    from = to;
  }
  return [sentences, text.slice(from)];
}
