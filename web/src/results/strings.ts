import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  results: ["Results", "结果"],
  tables: ["Tables", "数据表"],
  showAs: ["Show as", "显示方式"],
  charts: ["Charts", "图表"],
  table: ["Table", "表格"],
  archived: [
    (names: string[]) => `Removed, and still in exports: ${names.join(", ")}`,
    (names: string[]) => `已移除，导出时仍会保留：${names.join("、")}`,
  ],

  noTables: ["It collects nothing yet", "还没有要收集的内容"],
  noTablesText: [
    "Say in the conversation what it should keep, and the data appears here.",
    "在对话里说说它要记录什么，数据就会出现在这里。",
  ],
  noAnswers: ["No answers yet", "还没有答卷"],
  draftText: [
    "Publish it and send the link. Answers appear here as they arrive.",
    "发布后把链接发出去，答卷会实时显示在这里。",
  ],
  openText: [
    "The link is open. Answers appear here as they arrive.",
    "链接已开放，答卷会实时显示在这里。",
  ],
  closedText: [
    "The link is closed. Reopen it to take answers.",
    "链接已关闭，重新开放后才能收到答卷。",
  ],
  noRows: ["Nothing here yet", "这里还没有数据"],
  noRowsText: ["What people add appears here at once.", "大家添加的内容会立即显示在这里。"],
  publishIt: ["Publish and get the link", "发布并获取链接"],
  showLink: ["Show the link", "查看链接"],

  answered: [
    (some: string, all: string) => `${some} of ${all} answered`,
    (some: string, all: string) => `${all} 条中有 ${some} 条已填写`,
  ],
  unlisted: [(n: string) => `And ${n} more, in the table`, (n: string) => `另有 ${n} 种，见表格`],
  showAll: [(n: number) => `Show all ${n}`, (n: number) => `显示全部 ${n} 项`],
  fewer: ["Show fewer", "收起"],
  mean: ["Average", "平均"],
  lowest: ["Lowest", "最小"],
  highest: ["Highest", "最大"],
  earliest: ["Earliest", "最早"],
  latest: ["Latest", "最晚"],

  added: ["Added", "添加时间"],
  range: [
    (from: string, to: string, all: string) => `${from}–${to} of ${all}`,
    (from: string, to: string, all: string) => `第 ${from}–${to} 条，共 ${all} 条`,
  ],
  firstPage: ["First page", "第一页"],
  previousPage: ["Previous page", "上一页"],
  nextPage: ["Next page", "下一页"],
  addRow: ["Add a row", "添加一行"],
  editRow: [(id: number) => `Edit row ${id}`, (id: number) => `编辑第 ${id} 行`],
  deleteRow: [(id: number) => `Delete row ${id}`, (id: number) => `删除第 ${id} 行`],
  deleteText: [
    "It also leaves the charts and exports. This cannot be undone.",
    "它也会从图表和导出中消失，且无法恢复。",
  ],

  filter: ["Filter", "筛选"],
  filters: ["Filters", "筛选条件"],
  removeFilter: ["Remove the filter", "移除筛选条件"],
  noMatch: ["Nothing matches these filters.", "没有符合筛选条件的数据。"],
  apply: ["Apply", "应用"],
  field: ["Field", "字段"],
  condition: ["Condition", "条件"],
  value: ["Value", "值"],
  contains: ["contains", "包含"],
  eq: ["is", "是"],
  ne: ["is not", "不是"],
  gte: ["is at least", "不小于"],
  lte: ["is at most", "不大于"],
  from: ["is on or after", "不早于"],
  until: ["is on or before", "不晚于"],
  blank: ["is empty", "为空"],
  filled: ["is not empty", "不为空"],
});
