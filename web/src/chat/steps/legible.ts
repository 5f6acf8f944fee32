const UNSEEN = /[^\P{Cc}\t\n]|[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]/gu;

/** Spells out the characters that would hide or reorder others, so that what is read is what runs. */
export const legible = (text: string) =>
  text.replace(
    UNSEEN,
    (found) => `<U+${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );
