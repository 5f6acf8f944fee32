import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  failed: ["The renderer reported a problem.", "渲染器报告了问题。"],
  line: [(n: number) => ` (line ${n})`, (n: number) => `（第 ${n} 行）`],
  repair: ["Ask an agent to fix it", "请智能体修复"],
  asked: ["Asked in the conversation", "已在对话中提出"],
  repairRequest: [
    "The custom renderer of what is on stage fails. Call studio_validate to see how, repair the renderer, and validate again.",
    "舞台上的自定义渲染器出错了。请调用 studio_validate 查看原因，修复渲染器，然后再次验证。",
  ],
  builtIn: ["Use the built-in renderer", "改用内置渲染器"],
});
