import { language } from "../lib/i18n";
import { useStore } from "../lib/store";

/** The types that have starting values, in Chinese. In English a term is its own name. */
export const TYPES = {
  peer: "同伴",
  ally: "盟友",
  competitive: "竞争者",
  rival: "对手",
  collaborates: "协作",
  superior: "上级",
  subordinate: "下级",
  supervises: "督导",
  mentor: "导师",
  advisor: "顾问",
  reviewer: "评审",
  audits: "审计",
  delegate: "委派",
  serves: "效力",
};

export const DIMENSIONS = {
  trust: "信任",
  affinity: "亲近",
  respect: "尊重",
  rivalry: "竞争",
  synergy: "默契",
  loyalty: "忠诚",
  authority: "权威",
  accountability: "问责",
  communication: "沟通",
  dependence: "依赖",
  devotion: "奉献",
  empowerment: "授权",
  influence: "影响",
  knowledge_transfer: "传授",
  reliability: "可靠",
  rigor: "严谨",
  transparency: "透明",
};

const CHINESE = new Map(Object.entries({ ...TYPES, ...DIMENSIONS }));

const WORDS = {
  en: (term: string) => term.replaceAll("_", " "),
  zh: (term: string) => CHINESE.get(term) ?? term.replaceAll("_", " "),
};

/** Names a type or a dimension in the page's language. One that a cast made up keeps its name. */
export const useTerm = () => WORDS[useStore(language)];

/** The dimension that someone means by what they typed, as the server spells it. */
export function dimensionOf(typed: string): string {
  const spelled = typed.trim().toLowerCase().replace(/\s+/g, "_");
  return Object.entries(DIMENSIONS).find(([, chinese]) => chinese === spelled)?.[0] ?? spelled;
}

export const decimal = (value: number) =>
  value
    .toFixed(2)
    .replace(/^-(?=0\.00)/, "")
    .replace("-", "−");

export const signed = (value: number) => (value > 0 ? "+" : "") + decimal(value);

export const percent = (share: number) => `${Math.round(share * 100)}%`;
