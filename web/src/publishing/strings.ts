import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  title: ["Publish over A2A", "通过 A2A 发布"],
  about: [
    "Other programs, or another Greenroom, can call this room’s agents with a card’s address and a token. Their messages show in the room, and the agents answer knowing its conversation.",
    "其他程序或另一个 Greenroom 凭名片地址和令牌即可调用这个房间的智能体。它们的消息会显示在房间里，智能体回答时了解房间里的对话。",
  ],
  local: [
    "These addresses work only on this computer. Open the network or name a public address under Share.",
    "这些地址只能在本机使用。请在“分享”中开放局域网或填写公开地址。",
  ],
  cards: ["Agent cards", "智能体名片"],
  noAgents: ["This room has no agents yet.", "这个房间还没有智能体。"],
  cardOf: [(name: string) => `Card address of ${name}`, (name: string) => `${name} 的名片地址`],
  copyCard: [
    (name: string) => `Copy the card address of ${name}`,
    (name: string) => `复制 ${name} 的名片地址`,
  ],
  restricted: ["Not for guests", "访客不可用"],
  tokens: ["Tokens", "令牌"],
  closed: ["Nothing is published until you make a token.", "创建令牌之前，不会发布任何内容。"],
  name: ["Caller’s name", "调用方名称"],
  role: ["Role", "身份"],
  guest: ["Guest", "访客"],
  member: ["Member", "成员"],
  guestText: [
    "A guest can talk, and cannot reach agents that work on your computers.",
    "访客可以对话，但无法调用在你的电脑上工作的智能体。",
  ],
  memberText: [
    "A member can also have agents build on the stage, and reach those that you grant it on the Agents page.",
    "成员还可以让智能体在舞台上创作，并调用你在“智能体”页面授权给它的智能体。",
  ],
  make: ["Make a token", "创建令牌"],
  tokenOf: [(name: string) => `Token of ${name}`, (name: string) => `${name} 的令牌`],
  copyToken: ["Copy the token", "复制令牌"],
  once: [
    "Copy it now: it is not shown again. The caller sends it in the header “Authorization: Bearer …”.",
    "请立即复制，它不会再次显示。调用方通过请求头“Authorization: Bearer …”发送它。",
  ],
  revoke: ["Revoke", "撤销"],
  revokeTitle: [
    (name: string) => `Revoke the token of ${name}`,
    (name: string) => `撤销 ${name} 的令牌`,
  ],
  revokeText: [
    "It stops working at once. What the caller said stays in the room.",
    "令牌会立即失效。调用方说过的话仍会留在房间里。",
  ],
});
