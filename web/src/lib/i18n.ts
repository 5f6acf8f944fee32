import { remembered, useStore } from "./store";

export type Language = "en" | "zh";

export const language = remembered<Language>(
  "language",
  globalThis.navigator?.language?.startsWith("zh") ? "zh" : "en",
);

/** For `Intl` and the `lang` attribute. */
export const locale = () => (language.get() === "zh" ? "zh-CN" : "en");

type Phrase = string | ((...values: never[]) => string);
type Table = Record<string, readonly [en: Phrase, zh: Phrase]>;
type Strings<T extends Table> = { [Key in keyof T]: T[Key][0 | 1] };

/** Takes `{key: [english, chinese]}` and gives a hook that returns the current language's half. */
export function defineStrings<T extends Table>(table: T): () => Strings<T> {
  const half = (index: 0 | 1) =>
    Object.fromEntries(
      Object.entries(table).map(([key, pair]) => [key, pair[index]]),
    ) as Strings<T>;
  const strings = { en: half(0), zh: half(1) };
  return () => strings[useStore(language)];
}
