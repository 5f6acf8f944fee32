const CJK = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

/** How long the text takes to read, in milliseconds. */
function readingTime(text: string) {
  const characters = text.match(CJK)?.length ?? 0;
  const words = [...WORDS.segment(text.replace(CJK, " "))].filter((part) => part.isWordLike);
  return words.length * 240 + characters * 150;
}

/** About how long a voice takes to say it. */
export const speakingTime = (text: string) => readingTime(text) * 1.6;

/** How long a line lasts when there is no sound. */
export const silentTime = (text: string) => Math.max(2000, readingTime(text));

/** Where the word that holds this offset begins. */
export const wordStart = (text: string, offset: number) =>
  WORDS.segment(text).containing(offset)?.index ?? text.length;
