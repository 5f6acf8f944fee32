export const EVERYONE = ["all", "所有人", "全体"];

/**
 * Matches `@name` for the given names, longest first, in its one group. A Latin name must end
 * at a word's end; a Chinese one may run into the sentence. Email addresses do not match.
 */
export function mentionPattern(names: string[]): RegExp {
  const choices = [...names, ...EVERYONE]
    .sort((a, b) => b.length - a.length)
    .map(
      (name) => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&") + (/\w$/.test(name) ? "(?!\\w)" : ""),
    );
  return new RegExp(`(?<![\\w.])(@(?:${choices.join("|")}))`, "i");
}
