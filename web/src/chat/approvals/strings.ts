import { defineStrings } from "../../lib/i18n";

const wish = (en: string, zh: string) =>
  [(name: string) => `${name} ${en}`, (name: string) => `${name} ${zh}`] as const;

export const useStrings = defineStrings({
  read: wish("wants to read", "请求读取"),
  search: wish("wants to search", "请求搜索"),
  edit: wish("wants to make this change", "请求修改文件"),
  execute: wish("wants to run a command", "请求运行命令"),
  fetch: wish("wants to fetch", "请求访问网络"),
  think: wish("wants to use a tool", "请求使用工具"),
  plan: wish("wants to go ahead with this plan", "请求按此计划执行"),
  question: wish("has a question", "想问你"),
  other: wish("wants to use a tool", "请求使用工具"),

  outside: [
    "This reaches outside its folder, or changes a file that can run commands.",
    "这会改动它的文件夹之外的内容，或可以运行命令的文件。",
  ],
  once: ["Allow once", "允许一次"],
  always: ["Allow always", "始终允许"],
  deny: ["Deny", "拒绝"],
  denyWithReason: ["Deny with a reason", "拒绝并说明原因"],
  reason: ["Why not, or what to do instead", "为什么不行，或该怎么做"],
  back: ["Back", "返回"],
  covers: ["“Always” covers, in this room:", "“始终允许”在这个房间内适用于："],
  sameCommand: ["this very command", "完全相同的命令"],
  anyArguments: [" with any arguments", "（参数不限）"],
  blankLines: [(n: number) => `${n} blank lines`, (n: number) => `${n} 个空行`],
  folderEdits: ["edits within its folder", "它的文件夹内的编辑"],
  expires: [(time: string) => `Waits until ${time}`, (time: string) => `等待至 ${time}`],
  othersOnly: [
    (name: string) => `Waiting for the owner, or someone who was granted ${name}.`,
    (name: string) => `正在等待所有者或获准使用 ${name} 的人答复。`,
  ],

  several: ["Choose any", "可多选"],
  ownWords: ["Or answer in your own words", "或用自己的话回答"],
  yourAnswer: ["Your answer", "你的回答"],
  answer: ["Answer", "提交回答"],
  decline: ["Decline", "不回答"],
});
