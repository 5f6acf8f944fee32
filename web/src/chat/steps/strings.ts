import { defineStrings } from "../../lib/i18n";

export const useStrings = defineStrings({
  steps: [(n: number) => (n === 1 ? "1 step" : `${n} steps`), (n: number) => `${n} 个步骤`],
  files: [
    (n: number) => (n === 1 ? "1 file changed" : `${n} files changed`),
    (n: number) => `修改了 ${n} 个文件`,
  ],
  failures: [(n: number) => `${n} failed`, (n: number) => `${n} 个失败`],
  denials: [(n: number) => `${n} denied`, (n: number) => `${n} 个被拒绝`],
  stops: [(n: number) => `${n} stopped`, (n: number) => `${n} 个已停止`],
  moreLines: [
    (n: number) => (n === 1 ? "1 more line" : `${n} more lines`),
    (n: number) => `还有 ${n} 行`,
  ],

  read: ["Read", "读取"],
  search: ["Search", "搜索"],
  edit: ["Edit", "编辑"],
  create: ["New file", "新建文件"],
  delete: ["Delete", "删除"],
  move: ["Move", "移动"],
  execute: ["Run", "运行"],
  fetch: ["Fetch", "获取"],
  think: ["Think", "思考"],
  plan: ["Plan", "计划"],
  other: ["Tool", "工具"],
  question: ["Question", "提问"],

  waiting: ["Waiting", "等待答复"],
  running: ["Running", "进行中"],
  failed: ["Failed", "失败"],
  cutShort: ["Stopped", "已停止"],
  denied: ["Denied", "已拒绝"],
  pending: ["To do", "待办"],
  in_progress: ["Under way", "进行中"],
  completed: ["Done", "已完成"],

  once: [(by: string) => `Allowed by ${by}`, (by: string) => `${by} 已允许`],
  always: [(by: string) => `Always allowed by ${by}`, (by: string) => `${by} 已始终允许`],
  deny: [(by: string) => `Denied by ${by}`, (by: string) => `${by} 已拒绝`],
  answered: [(by: string) => `Answered by ${by}`, (by: string) => `${by} 已回答`],
  rule: ["Allowed by an earlier “always”", "依据之前的“始终允许”"],
  acceptsEdits: ["Allowed: it may edit in its folder", "已允许：它可以在自己的文件夹内编辑"],
  planMode: ["Denied: it may only plan", "已拒绝：它处于只读的计划模式"],
  expired: ["Denied: nobody answered in time", "已拒绝：超时无人答复"],
  stopped: ["Denied: the turn was stopped", "已拒绝：任务已停止"],
});
