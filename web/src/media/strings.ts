import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  intro: [
    "Lessons can draw on paid services. Each is off until you set it up, and its key stays on this server. A test is a real order, and is charged for.",
    "课程可以使用付费服务。每项服务在设置前都是关闭的，密钥只保存在这台服务器上。测试会真实调用服务并产生费用。",
  ],
  search: ["Web search", "联网搜索"],
  searchPitch: ["Lessons read and cite web pages.", "课程会查阅并引用网页。"],
  image: ["Pictures", "图片"],
  imagePitch: ["Illustrations made for slides.", "为幻灯片生成插图。"],
  video: ["Video", "视频"],
  videoPitch: ["Short clips that the teacher plays.", "生成由老师播放的短视频。"],
  off: ["Off", "关闭"],
  providerOf: [(kind: string) => `${kind} provider`, (kind: string) => `${kind}服务商`],
  klingKey: [
    "An API key, or an access key and its secret key as access:secret.",
    "填写 API 密钥，或按 access:secret 的格式填写 Access Key 和 Secret Key。",
  ],
  veoKey: [
    "A Google Cloud API key. In the address, put your project’s id in place of PROJECT.",
    "填写 Google Cloud 的 API 密钥，并把地址中的 PROJECT 换成你的项目 ID。",
  ],
  byDefault: ["Use in new lessons by default", "新课程默认使用"],
  byDefaultHint: ["Whoever orders a lesson can still choose.", "创建课程时仍可另行选择。"],
  forget: ["Forget this account", "清除此账号"],
  searchTesting: ["Searching…", "正在搜索…"],
  imageTesting: ["Making a picture…", "正在生成图片…"],
  videoTesting: ["Making a video. This can take minutes…", "正在生成视频，可能需要几分钟…"],
  tested: [
    (seconds: string) => `It works: answered in ${seconds} s.`,
    (seconds: string) => `连接正常：用时 ${seconds} 秒。`,
  ],
  sample: ["What the test made", "测试生成的内容"],
  saved: ["Saved", "已保存"],
});
