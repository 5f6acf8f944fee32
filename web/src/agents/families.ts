import type { Kind } from "./roster";

/** One agent, and the types that reach it. */
export interface Family {
  title: string;
  best: Kind;
  kinds: Kind[];
}

/** What is installed comes first, then a program's own interface, which needs no bridge. */
const rank = ({ found, programs, name }: Kind) =>
  (found ? 0 : 4) + (programs.length ? 0 : 2) + (name.endsWith("-acp") ? 1 : 0);

export function families(all: Kind[]): Family[] {
  return [...new Set(all.map(({ family }) => family))].map((family) => {
    const kinds = all.filter((kind) => kind.family === family).sort((a, b) => rank(a) - rank(b));
    const [title] = kinds.map((kind) => kind.title).sort((a, b) => a.length - b.length);
    return { title: title as string, best: kinds[0] as Kind, kinds };
  });
}
