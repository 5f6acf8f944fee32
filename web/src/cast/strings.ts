import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  cast: ["Cast", "阵容"],
  agents: ["Agents", "智能体"],
  notes: ["Notes", "笔记"],
  skills: ["Skills", "技能"],
  addAgent: ["Add an agent", "添加智能体"],
  editAgent: [(name: string) => `Edit ${name}`, (name: string) => `编辑 ${name}`],
  removeAgent: [(name: string) => `Remove ${name}`, (name: string) => `移除 ${name}`],
  removeText: [
    "It leaves this room. What it has said stays.",
    "它会离开这个房间，说过的话会保留。",
  ],
  noAgents: ["Nobody will answer until you add an agent.", "添加智能体后才会有人回答。"],
  replace: ["Replace from a file", "从文件替换"],
  replaceTitle: ["Replace the cast", "替换阵容"],
  replaceText: [
    "The agents in the file take the place of those here. The conversation stays.",
    "文件中的智能体将取代现有的智能体，对话记录会保留。",
  ],
  ignored: ["Some of the file was ignored.", "文件中有部分内容被忽略。"],
  chooseUniverse: ["Choose a universe.yaml", "选择 universe.yaml"],

  title: ["Role", "角色"],
  titleExample: ["Checks the facts", "核对事实"],
  persona: ["Persona", "人设"],
  personaExample: [
    "You are a careful editor. You point out one weak claim, and say how to fix it.",
    "你是一位细心的编辑，指出一个站不住脚的说法，并说明如何修改。",
  ],
  aliases: ["Also answers to", "别名"],
  aliasesHint: ["Separate names with commas.", "多个名字用逗号分隔。"],
  avatar: ["Emoji", "头像表情"],
  color: ["Colour", "颜色"],
  duties: ["Duties", "职责"],
  constraints: ["Constraints", "约束"],
  oneALine: ["One on each line.", "每行一条。"],
  details: ["Duties and constraints", "职责与约束"],

  notesText: [
    "What the agents remember, however long the conversation grows.",
    "无论对话多长，智能体都会记得这些内容。",
  ],
  noNotes: ["No notes yet.", "还没有笔记。"],
  agent: ["Agent", "智能体"],
  newNote: ["Something to remember", "要记住的事"],
  everywhere: ["Keep in every room", "在所有房间保留"],
  inEveryRoom: ["In every room", "所有房间"],
  forget: ["Delete the note", "删除笔记"],
  skillsText: [
    "Instructions that an agent loads when it needs them. To add one, put a folder with a SKILL.md in it here:",
    "智能体在需要时加载的说明。要添加技能，请把含有 SKILL.md 的文件夹放到这里：",
  ],
});
