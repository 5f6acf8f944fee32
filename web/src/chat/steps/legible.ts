const UNSEEN = /[^\P{Cc}\t\n]|[\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069]/gu;

/** Spells out the characters that would hide or reorder others, so that what is read is what runs. */
export const legible = (text: string) =>
  text.replace(
    UNSEEN,
    (found) => `<U+${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );

/** Counts each run of blank lines, which would push the start of a command out of sight. */
export const condensed = (text: string, counted: (lines: number) => string) =>
  legible(text).replace(
    /\n(?:[^\S\n]*\n){3,}/g,
    (run) => `\n<${counted(run.split("\n").length - 2)}>\n`,
  );

/** Only the carriage return of a CRLF is a plain line end. */
export const legiblePatch = (patch: string) => legible(patch.replaceAll("\r\n", "\n"));
