import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  folder: ["Folder", "文件夹"],
  folderHint: [
    "Where it works, on the computer that runs Greenroom.",
    "它的工作目录，位于运行 Greenroom 的电脑上。",
  ],
  command: ["Command", "命令"],
  commandHint: ["Put quotes around a word that holds spaces.", "含空格的参数请加引号。"],
  otherCommand: [
    "In place of its usual program, such as one that is not on the PATH.",
    "用来代替默认的程序，例如不在 PATH 中的程序。",
  ],
  address: ["Address", "地址"],
  cardHint: ["Of the agent, or of its card.", "智能体或其名片的地址。"],
  whichAgent: ["Agent", "智能体"],
  whichAgentHint: ["Its id, where the program has several.", "程序中有多个智能体时，填写其 ID。"],
  model: ["Model", "模型"],
  ownModel: ["Its own choice", "由它自己决定"],
  listModels: ["List its models", "列出模型"],
  more: ["More settings", "更多设置"],
  timeout: ["Timeout", "超时"],
  timeoutHint: [
    "Seconds for which it may stay silent. Waiting for you does not count.",
    "允许它不作声的秒数，等待你回应的时间不计在内。",
  ],

  permission: ["Permission", "权限"],
  ask: ["Ask", "先询问"],
  acceptEdits: ["Accept edits", "接受编辑"],
  plan: ["Plan", "仅规划"],
  askText: ["It asks before each edit and command.", "每次编辑和执行命令之前都会询问。"],
  acceptEditsText: [
    "It edits inside its folder freely, and asks for the rest.",
    "可以直接编辑文件夹内的文件，其余操作仍会询问。",
  ],
  planText: [
    "It reads and proposes. Whatever would change something is refused.",
    "只阅读和提出方案，任何改动都会被拒绝。",
  ],
  unconfined: [
    "A command that you approve is not confined to the folder: it can do whatever you can.",
    "你批准的命令不受文件夹限制：你能做的事它都能做。",
  ],
  ownPolicy: [
    "Its own settings decide what it may do without asking, and it is not confined to a folder.",
    "哪些操作无需询问由它自己的设置决定，而且它不受文件夹限制。",
  ],

  whoMayUse: ["Who may use it", "谁可以使用"],
  whoMayUseHint: [
    "They can set it to work, and approve what it asks.",
    "他们可以给它派任务，也可以批准它的请求。",
  ],
  onlyMe: ["Only me", "只有我"],
  granted: ["Me and the members I choose", "我和我选定的成员"],
  members: ["All members", "所有成员"],
  everyone: ["Everyone, guests too", "所有人，包括访客"],

  env: ["Variables", "环境变量"],
  envName: ["Variable", "变量名"],
  envAdd: ["Add a variable", "添加变量"],
  headers: ["Headers", "请求头"],
  headersName: ["Header", "请求头名称"],
  headersAdd: ["Add a header", "添加请求头"],
  value: ["Value", "值"],
  saved: ["Saved", "已保存"],
  secret: ["Values are never shown again.", "保存后不再显示这些值。"],
  mcp: ["MCP servers", "MCP 服务器"],
  mcpAdd: ["Add a server", "添加服务器"],
  mcpName: ["Short name", "简称"],
  mcpTarget: ["Command, or https:// address", "命令或 https:// 地址"],
});
