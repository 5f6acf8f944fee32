import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  appEditor: ["App editor", "应用编辑器"],
  ask: ["Ask for a change to the app", "想怎么修改这个应用？"],
  tables: ["Tables", "数据表"],
  tableTitle: ["Title of the table", "数据表标题"],
  newTable: ["New table", "新数据表"],
  addTable: ["Add a table", "添加数据表"],
  removeTable: ["Remove the table", "移除数据表"],
  fields: ["Fields", "字段"],
  fieldTitle: ["Title of the field", "字段标题"],
  firstField: ["Title", "标题"],
  newField: ["New field", "新字段"],
  addField: ["Add a field", "添加字段"],
  refersTo: ["Picks a row of", "从哪张表里选择"],
  keyName: ["Name in code and exports", "代码和导出中的名称"],
  keyHint: ["Its earlier names keep working.", "改名后，原来的名称仍然有效。"],
  fieldsGone: [
    (titles: string[]) => `Archived with the table they referred to: “${titles.join("”, “")}”.`,
    (titles: string[]) => `引用这张表的「${titles.join("」「")}」已一并归档。`,
  ],

  once: ["One row for each person", "每人只能添加一条"],
  oncePer: [
    (titles: string[]) => `One row for each person and “${titles.join("” and “")}”`,
    (titles: string[]) => `每人对同一个「${titles.join("」和「")}」只能添加一条`,
  ],
  onceHint: ["As with votes or sign-ups.", "适用于投票、报名等。"],

  read: ["Who may see rows", "谁可以查看记录"],
  create: ["Who may add rows", "谁可以添加记录"],
  update: ["Who may change rows", "谁可以修改记录"],
  delete: ["Who may delete rows", "谁可以删除记录"],
  editor: ["Only editors", "仅编辑者"],
  creator: ["Whoever added the row", "添加该记录的人"],
  member: ["Everyone in the room", "房间里的所有人"],
  anyone: ["Anyone with the link", "任何持有链接的人"],
  held: ["New access waits for your approval", "新的访问权限需要你批准"],
  waits: ["Not in force: it waits for approval.", "尚未生效，正在等待批准。"],
  rule: [
    (table: string, action: string, who: string) => `${action} of “${table}”: ${who}`,
    (table: string, action: string, who: string) => `「${table}」${action}：${who}`,
  ],
  grant: ["Approve", "批准"],
});
