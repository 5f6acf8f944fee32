import type { Line } from "./voice";

/** macOS lists its sound effects among its English voices. */
const NOVELTIES =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Good News|Jester|Organ|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
/** For those who must share a voice. */
const PITCHES = [1, 1.25, 0.8, 1.45, 0.65, 1.12, 0.9];

/** Android writes `en_US`. */
const tagOf = (voice: SpeechSynthesisVoice) => voice.lang.replace("_", "-").toLowerCase();

function regionOf(language: string) {
  try {
    return new Intl.Locale(language).maximize().region?.toLowerCase();
  } catch {
    return undefined;
  }
}

/** Those that pass, unless none does. */
function preferring<T>(items: T[], passes: (item: T) => boolean) {
  return items.some(passes) ? items.filter(passes) : items;
}

export const installedVoices = () => globalThis.speechSynthesis?.getVoices() ?? [];

export function fluentIn(language: string, voices: SpeechSynthesisVoice[]) {
  const [base] = language.toLowerCase().split("-");
  return voices.filter((voice) => tagOf(voice).split("-")[0] === base);
}

/** Who reads a line. Nobody does if no voice has its language, as another would garble it. */
export function castVoice(voices: SpeechSynthesisVoice[], line: Line) {
  const fluent = fluentIn(line.language, voices);
  const wanted = line.voice.toLowerCase();
  const named = wanted && fluent.find(({ name }) => name.toLowerCase().includes(wanted));
  if (named) return { voice: named, pitch: 1 };

  const region = regionOf(line.language);
  const plain = fluent.filter(({ name }) => !NOVELTIES.test(name));
  const regional = preferring(plain, (voice) => tagOf(voice).endsWith(`-${region}`));
  // A remote voice sends the words to its maker, and is mute offline.
  const choice = preferring(regional, (voice) => voice.localService);
  choice.sort((a, b) => Number(b.default) - Number(a.default));
  const voice = choice[line.seat % choice.length];
  const pitch = PITCHES[Math.floor(line.seat / choice.length) % PITCHES.length] ?? 1;
  return voice && { voice, pitch };
}
