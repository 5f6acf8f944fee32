import { defineStrings } from "../lib/i18n";

const some = (n: number, thing: string) =>
  `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;

export const useStrings = defineStrings({
  relationships: ["Relationships", "关系"],
  graph: ["Graph", "关系图"],
  list: ["List", "列表"],
  timeline: ["Timeline", "时间线"],
  participants: ["Participants", "成员"],
  hide: ["Hide the relationships", "隐藏关系"],
  toChat: ["Back to the conversation", "返回对话"],
  filter: ["Filter by agent", "按智能体筛选"],
  everyone: ["Everyone", "所有人"],
  tally: [(n: number) => some(n, "relationship"), (n: number) => `${n} 段关系`],
  showMore: ["Show more", "显示更多"],

  none: ["No relationships yet", "还没有任何关系"],
  noneText: [
    "They form as the cast agrees, disagrees and builds on one another. A debate is the quickest start.",
    "大家彼此赞同、反对或补充时，关系就会形成。来一场辩论最快。",
  ],
  noneOf: [
    (name: string) => `${name} has no relationships yet`,
    (name: string) => `${name} 还没有任何关系`,
  ],
  unchanged: ["Nothing has changed yet", "还没有任何变化"],
  unchangedText: [
    "When one agent agrees or disagrees with another, the sentence and its effect appear here.",
    "一位智能体赞同或反对另一位时，原话和它带来的变化会显示在这里。",
  ],

  influence: ["Influence", "影响力"],
  muted: ["Muted", "已静音"],
  mute: [(name: string) => `Mute ${name}`, (name: string) => `让 ${name} 静音`],
  unmute: [(name: string) => `Unmute ${name}`, (name: string) => `取消 ${name} 的静音`],
  call: ["Call on", "点名"],
  callOn: [(name: string) => `Call on ${name}`, (name: string) => `点名 ${name} 发言`],

  towards: ["towards", "对"],
  strength: ["Strength", "强度"],
  valence: ["Valence", "倾向"],
  interactions: [(n: number) => some(n, "interaction"), (n: number) => `${n} 次互动`],
  locked: ["Locked: neither talk nor time changes it", "已锁定：不随对话和时间改变"],
  confidence: ["Confidence", "置信度"],
  dimension: ["Dimension", "维度"],
  value: ["Value", "数值"],
  addDimension: ["Add a dimension", "添加维度"],
  type: ["Type", "类型"],
  noType: ["no type", "无类型"],
  from: ["From", "从"],
  to: ["To", "到"],
  add: ["Add a relationship", "添加关系"],
  oneWay: [
    "A relationship runs one way: it is how the first regards the second. Its type gives it starting values.",
    "关系是单向的，表示前者如何看待后者。类型决定它的初始数值。",
  ],
  exists: [
    "These two have one already. It takes this type and keeps its values.",
    "两者之间已有关系。它将改为此类型，并保留现有数值。",
  ],
  removeTitle: ["Remove this relationship?", "移除这段关系？"],
  removeText: [
    (from: string, to: string) =>
      `How ${from} regards ${to} is forgotten. Talk may begin a new relationship.`,
    (from: string, to: string) => `${from} 对 ${to} 的看法将被清除。之后的对话可能形成新的关系。`,
  ],
  reset: ["Reset all", "全部重置"],
  resetTitle: ["Reset every relationship?", "重置所有关系？"],
  resetText: [
    "They go back to how the room began, and the timeline is emptied. The conversation stays.",
    "关系将恢复到房间创建时的状态，时间线会被清空。对话内容不受影响。",
  ],

  "chat.agreement": ["agreed with", "赞同"],
  "chat.disagreement": ["disagreed with", "反对"],
  "chat.collaboration": ["built on", "补充了"],
  "chat.consensus": ["found common ground", "达成共识"],
  editedBy: [
    (who: string, from: string, to: string) => `${who} changed how ${from} regards ${to}`,
    (who: string, from: string, to: string) => `${who} 修改了 ${from} 对 ${to} 的看法`,
  ],
  removedBy: [
    (who: string, from: string, to: string) => `${who} removed ${from}’s relationship with ${to}`,
    (who: string, from: string, to: string) => `${who} 删除了 ${from} 对 ${to} 的关系`,
  ],
  listed: [
    (names: string[]) => new Intl.ListFormat("en").format(names),
    (names: string[]) => names.join("、"),
  ],
  others: [(n: number) => some(n, "other"), (n: number) => `另外 ${n} 位`],
  moreChanges: [(n: number) => some(n, "more change"), (n: number) => `还有 ${n} 项变化`],
  fewer: ["Show fewer", "收起"],
  see: ["See the relationships", "查看关系"],
  toReply: ["Go to the reply", "跳到这条回复"],

  fit: ["Fit to view", "适应窗口"],
  zoomIn: ["Zoom in", "放大"],
  zoomOut: ["Zoom out", "缩小"],
  legend: ["Legend", "图例"],
  atOdds: ["At odds", "不和"],
  inAccord: ["In accord", "融洽"],
  friction: ["Rivalry or distrust", "竞争或不信任"],
  cluster: ["Circle of trust", "信任圈"],
  picture: [
    (agents: number, edges: number, tense: number, first: string) =>
      `${some(agents, "agent")} and ${some(edges, "relationship")}, ${tense} with rivalry or distrust. ${first} has the most influence. The List has every value.`,
    (agents: number, edges: number, tense: number, first: string) =>
      `${agents} 位智能体，${edges} 段关系，其中 ${tense} 段存在竞争或不信任。${first} 的影响力最大。全部数值见列表。`,
  ],
});
