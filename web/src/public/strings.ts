import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  title: [
    (title: string) => (title ? `Publish “${title}”` : "Publish"),
    (title: string) => (title ? `发布「${title}」` : "发布"),
  ],
  draftText: [
    "It is a draft, which only this room can see. Publishing gives it a link that needs no sign-in.",
    "它还是草稿，只有这个房间里的人能看到。发布后会得到一个无需登录的链接。",
  ],
  openText: ["Send the link, or let people scan the code.", "把链接发出去，或让大家扫码。"],
  localText: [
    "Before you send the link or show the code, let other devices reach it.",
    "发送链接或展示二维码之前，请先允许其他设备访问。",
  ],
  closedText: [
    "Nothing more can be sent through this link. What was collected stays.",
    "这个链接不再接收新内容，已收集的数据都会保留。",
  ],
  link: ["Public link", "公开链接"],
  visit: ["Try the link", "打开链接"],
  publish: ["Publish now", "立即发布"],
  stopAnswers: ["Close to answers", "停止收集"],
  stopChanges: ["Close to changes", "停止修改"],
  reopen: ["Reopen", "重新开放"],
  toDraft: ["Back to draft", "转回草稿"],
  renew: ["New link", "更换链接"],
  renewTitle: ["Replace the link?", "更换链接？"],
  renewText: [
    "The present link and its QR code stop working at once. What was collected stays.",
    "现在的链接和二维码会立即失效，已收集的数据都会保留。",
  ],

  who: ["Who can reach the link", "谁能打开链接"],
  computer: ["Only this computer", "仅限这台电脑"],
  computerText: [
    "It opens on the computer that runs Greenroom, and not on anyone's phone.",
    "只能在运行 Greenroom 的电脑上打开，手机打不开。",
  ],
  network: ["Anyone on the local network who has the link", "局域网内任何拿到链接的人"],
  networkText: [
    "Phones must be on the same Wi-Fi, and Greenroom must be running.",
    "手机需要连接同一个 Wi-Fi，且 Greenroom 保持运行。",
  ],
  internet: ["Anyone on the internet who has the link", "互联网上任何拿到链接的人"],
  internetText: [
    "It goes through your public address, for as long as Greenroom is running.",
    "通过你的公网地址访问，Greenroom 需保持运行。",
  ],
  askOwner: ["The owner can change this under Share.", "所有者可以在「分享」中更改。"],
  changeReach: ["Change who can reach it", "更改访问范围"],

  may: ["What they may do", "他们能做什么"],
  create: [(_: boolean) => "Add", (_: boolean) => "添加"],
  read: [
    (own: boolean) => (own ? "See their own" : "See all"),
    (own: boolean) => (own ? "查看自己的" : "查看全部"),
  ],
  update: [
    (own: boolean) => (own ? "Change their own" : "Change any"),
    (own: boolean) => (own ? "修改自己的" : "修改全部"),
  ],
  delete: [
    (own: boolean) => (own ? "Delete their own" : "Delete any"),
    (own: boolean) => (own ? "删除自己的" : "删除全部"),
  ],
  unseen: ["Cannot see any", "不能查看"],
  held: [
    "A change asks for more than this. It waits for your approval in the conversation.",
    "有一项修改要求更宽的权限，正在对话中等待你批准。",
  ],
  nothing: [
    "Visitors can neither see nor add anything. To let them, widen who may do so under Edit, or ask in the conversation.",
    "访客既不能查看也不能添加任何内容。如需开放，请在「编辑」中放宽权限，或在对话里提出。",
  ],
});
