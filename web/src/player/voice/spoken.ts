import type { MarkedToken, Token } from "marked";
import { type MathToken, parse } from "../../markdown/parse";

/** In English, in Chinese, and as a sign that the voice of any other language can name. */
type Reading = readonly [en: string, zh: string, other: string];

/** An argument of a TeX command, once the groups inside it have been read. */
const GROUP = String.raw`\s*(?:\{([^{}]*)\}|(\\[a-zA-Z]+|[^\s{}\\]))`;
const pattern = (source: string) => new RegExp(source.replaceAll("#", GROUP), "g");

const STRUCTURES: [RegExp, Reading][] = [
  [pattern(String.raw`\\(?:begin|end|color|textcolor|hspace|label)#`), ["", "", ""]],
  [pattern(String.raw`\\(?:text\w*|math\w+|operatorname|ce|vec|bar|hat)\b#`), same("$1$2")],
  [pattern(String.raw`\\[dt]?frac##`), ["$1$2 over $3$4", "$3$4 分之 $1$2", "$1$2 / $3$4"]],
  [/\\sqrt\[([^\]]*)\]/g, ["root $1 of", "$1 次根号", "$1 √"]],
  [pattern(String.raw`\\sqrt(?!\[)#`), ["the square root of $1$2", "根号 $1$2", "√ $1$2"]],
  [/\^(?:\\circ|\{\\circ\})/g, ["degrees", "度", "°"]],
  [/\^(?:2|\{2\})/g, ["squared", "的平方", "²"]],
  [/\^(?:3|\{3\})/g, ["cubed", "的立方", "³"]],
  [pattern(String.raw`\^#`), ["to the power of $1$2", "的 $1$2 次方", "^ $1$2"]],
  [pattern("_#"), same("$1$2")],
];

const SIGNS: [RegExp, Reading][] = [
  [/\\(?:times|cdot)(?![a-z])|\*/g, ["times", "乘", "×"]],
  [/\\div(?![a-z])|\//g, ["divided by", "除以", "÷"]],
  [/\\pm(?![a-z])/g, ["plus or minus", "正负", "±"]],
  [/\\leq?(?![a-z])/g, ["is at most", "小于等于", "≤"]],
  [/\\geq?(?![a-z])/g, ["is at least", "大于等于", "≥"]],
  [/\\neq?(?![a-z])/g, ["is not equal to", "不等于", "≠"]],
  [/\\approx/g, ["is about", "约等于", "≈"]],
  [/\\(?:to|(?:long|x)?rightarrow|Rightarrow)(?![a-z])|->/g, ["gives", "得到", "→"]],
  [/\\infty/g, ["infinity", "无穷大", "∞"]],
  [/\\sum/g, ["the sum of", "求和", "∑"]],
  [/\\int(?![a-z])/g, ["the integral of", "积分", "∫"]],
  [/=/g, ["equals", "等于", "="]],
  [/\+/g, ["plus", "加", "+"]],
  [/-/g, ["minus", "减", "−"]],
  [/</g, ["is less than", "小于", "<"]],
  [/>/g, ["is greater than", "大于", ">"]],
  [/\\(?:left|right|q?quad|displaystyle|[lc]?dots)(?![a-z])/g, same("")],
];

function same(words: string): Reading {
  return [words, words, words];
}

/** A formula in words. Any other command, such as `\alpha` or `\sin`, is said by its name. */
function readMaths(tex: string, language: string) {
  const column = ({ en: 0, zh: 1 } as const)[language.split("-")[0] as "en" | "zh"] ?? 2;
  const apply = (text: string, rules: [RegExp, Reading][]) =>
    rules.reduce((read, [from, to]) => read.replace(from, ` ${to[column]} `), text);
  let text = tex;
  // Each pass reads the innermost groups.
  for (let depth = 0; depth < 6 && (depth === 0 || text.includes("{")); depth++)
    text = apply(text, STRUCTURES);
  return apply(text, SIGNS).replace(/\\[,;:!]|[\\{}&~$]/g, " ");
}

function read(source: Token, language: string): string {
  const token = source as MarkedToken | MathToken;
  const all = (tokens: Token[], gap = "") => tokens.map((part) => read(part, language)).join(gap);
  switch (token.type) {
    case "math":
      return readMaths(token.tex, language);
    case "list":
      return all(token.items, "\n");
    case "table":
      return [token.header, ...token.rows]
        .map((row) => row.map((cell) => all(cell.tokens)).join(", "))
        .join("\n");
    case "code":
    case "hr":
    case "br":
    case "space":
      return "\n";
    case "codespan":
      return token.text.replaceAll("\\", " ");
  }
  if ("tokens" in token && token.tokens) return all(token.tokens);
  const text = "text" in token ? token.text : "";
  // Models also leave the dollars off a formula.
  return text.replace(/\S*\\[a-zA-Z]{2}\S*/g, (tex) => readMaths(tex, language));
}

/** What a voice should say for a line that may hold Markdown, maths and emoji. */
export function spoken(text: string, language: string) {
  return parse(text)
    .map((block) => read(block, language))
    .join(" ")
    .replace(/\p{Extended_Pictographic}|\p{Emoji_Modifier}|\u200d|\ufe0f/gu, "")
    .replace(/\s+/g, " ")
    .replace(/ (?=[.,;:!?](?: |$))/g, "")
    .trim();
}
