import { defineStrings } from "../../lib/i18n";

const counted = (n: number, thing: string) => `${n || "no"} ${thing}${n === 1 ? "" : "s"}`;

export const useStrings = defineStrings({
  source: ["Where the cast comes from", "阵容来源"],
  default: ["Default", "默认"],
  example: ["Examples", "示例"],
  file: ["File", "文件"],
  folder: ["Folder", "文件夹"],
  description: ["Describe", "描述"],

  defaultName: ["The default cast", "默认阵容"],
  chooseFile: ["Choose a universe.yaml", "选择 universe.yaml"],
  fileHint: [
    "One that you wrote, or exported from a room. Files of @agents-uni load too.",
    "可以自己编写，也可以从房间导出。@agents-uni 的文件同样适用。",
  ],
  notUtf8: [
    (name: string) => `${name} is not UTF-8 text. Save it as UTF-8.`,
    (name: string) => `${name} 不是 UTF-8 文本，请另存为 UTF-8。`,
  ],
  chooseFolder: ["Choose a folder of personas", "选择人设文件夹"],
  folderHint: [
    "Each Markdown file becomes an agent, and each subfolder a department. No other file is read.",
    "每个 Markdown 文件成为一位智能体，每个子文件夹成为一个部门。其他文件不会被读取。",
  ],
  describe: ["Who should be in the room?", "房间里都有谁？"],
  describeExample: [
    "The staff of a small museum that may have bought a forgery",
    "一家小博物馆的员工，他们可能买到了一件赝品",
  ],
  size: ["Number of agents", "智能体数量"],
  anySize: ["Any number", "人数不限"],
  agents: [(n: number) => counted(n, "agent"), (n: number) => `${n} 位智能体`],
  generate: ["Generate", "生成"],
  again: ["Generate again", "重新生成"],
  generating: ["Inventing the cast…", "正在创作阵容…"],
  reading: ["Reading…", "正在读取…"],

  preview: ["Preview", "预览"],
  relationships: [
    (n: number) => counted(n, "relationship"),
    (n: number) => (n ? `${n} 条关系` : "暂无关系"),
  ],
  you: ["you", "你"],
  more: [(n: number) => `+${n} more`, (n: number) => `另有 ${n} 条`],
  plan: ["A plan to put to them", "可以抛给他们的方案"],
  warnings: ["Not all of it was taken as written.", "有部分内容被忽略或调整。"],

  importTitle: ["Import a cast", "导入阵容"],
  keep: ["Keep the agents who are here", "保留现有的智能体"],
  keepHint: [
    "The new ones join them, except those whose names are taken.",
    "新的智能体会加入进来，重名的除外。",
  ],
  replaceHint: [
    "Otherwise they and their relationships are replaced. The conversation stays.",
    "否则现有的智能体及其关系将被替换，对话记录会保留。",
  ],
  add: ["Add to the cast", "加入阵容"],
  replace: ["Replace the cast", "替换阵容"],
});
