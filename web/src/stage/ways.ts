import { language } from "../lib/i18n";
import { useStore } from "../lib/store";
import { iconOf, useKinds } from "./kinds";
import { useOrderStrings } from "./orderStrings";

interface Words {
  noun: string;
  title: string;
  example?: string;
}

/** Every kind that can be made, in words: ours first, then plug-ins in the words of their own. */
export function useWays() {
  const t = useOrderStrings();
  const spoken = useStore(language);
  const kinds = useKinds();
  const words = new Map<string, Words>([
    ["lesson", { noun: t.lesson, title: t.newLesson, example: t.lessonExample }],
    ["slides", { noun: t.slides, title: t.newDeck, example: t.deckExample }],
    ["form", { noun: t.form, title: t.newForm, example: t.formExample }],
    ["app", { noun: t.app, title: t.newApp, example: t.appExample }],
  ]);
  for (const { name, summary } of kinds.filter(({ name }) => !words.has(name))) {
    const noun = name.charAt(0).toUpperCase() + name.slice(1);
    words.set(name, { noun, title: summary[spoken] ?? summary.en ?? noun });
  }
  return [...words].map(([name, said]) => {
    const kind = { ...kinds.find((each) => each.name === name), name };
    return { ...kind, ...said, icon: iconOf(kind) };
  });
}
