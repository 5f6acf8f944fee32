import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  welcome: ["Welcome to Greenroom", "欢迎来到 Greenroom"],
  question: [
    "Which model should your agents think with? You can change it at any time.",
    "让智能体用哪个模型来思考？之后随时可以更换。",
  ],
  embedded: ["Embedded model", "内置模型"],
  embeddedPitch: [
    "Free and private. It runs on this computer.",
    "免费、私密，就在这台电脑上运行。",
  ],
  downloadSize: [(size: string) => `${size} download`, (size: string) => `需下载 ${size}`],
  fallback: [
    (first: string, next: string, size: string) =>
      `${first}, or ${next} (${size}) where that is not available.`,
    (first: string, next: string, size: string) =>
      `使用 ${first}；无法获取时改用 ${next}（${size}，以英文为主）。`,
  ],
  absent: ["Not downloaded", "未下载"],
  stored: ["Downloaded", "已下载"],
  ready: ["Running", "运行中"],
  ollamaPitch: ["Use a model that you already have.", "使用你已经装好的模型。"],
  ollamaLooking: ["Looking…", "正在查找…"],
  ollamaAbsent: ["Not running", "未运行"],
  ollamaStart: [
    (address: string) => `Nothing answers at ${address}. Start Ollama, then look again.`,
    (address: string) => `${address} 没有回应。请启动 Ollama 后重新查找。`,
  ],
  ollamaEmpty: [
    "Ollama has no models yet. Run “ollama pull qwen3”, then look again.",
    "Ollama 还没有模型。请运行“ollama pull qwen3”后重新查找。",
  ],
  lookAgain: ["Look again", "重新查找"],
  key: ["Your own API key", "自己的 API 密钥"],
  keyPitch: ["Anthropic, OpenAI, Gemini, DeepSeek and more.", "DeepSeek、通义千问、豆包等。"],
  ownAgents: ["No model for now", "暂不使用模型"],
  ownAgentsPitch: [
    "Bring Claude Code, Codex or another agent.",
    "接入 Claude Code、Codex 或其他智能体。",
  ],
  ownAgentsText: [
    "They use their own sign-in, so nothing is downloaded. Built-in agents, slides and lessons need a model, which you can choose in Settings.",
    "它们沿用各自的登录，无需下载任何内容。内置智能体、幻灯片和课程需要模型，之后可在设置中选择。",
  ],
  addAgents: ["Add my agents", "添加我的智能体"],
  firstRoom: ["My agents", "我的智能体"],
  downloadAndStart: ["Download and start", "下载并开始"],
  start: ["Start", "开始"],
  testAndStart: ["Test and start", "测试并开始"],
  gettingReady: ["Getting the model ready", "正在准备模型"],
  onlyOnce: [
    "The download happens once. After that it works offline.",
    "只需下载一次，之后离线也能使用。",
  ],
  goIn: ["Look around meanwhile", "先进去看看"],

  model: ["Model", "模型"],
  modelName: ["Model name", "模型名称"],
  defaultModel: ["Default model", "默认模型"],
  useDefault: ["The default model", "默认模型"],
  defaultHint: [
    "Used by every agent that has no model of its own.",
    "没有单独指定模型的智能体都会使用它。",
  ],
  pinned: [
    "Set by --model or GREENROOM_MODEL when the server started.",
    "已在启动时由 --model 或 GREENROOM_MODEL 指定。",
  ],
  other: ["Another model…", "其他模型…"],
  use: ["Use", "使用"],
  test: ["Test", "测试"],
  testing: ["Building a slide…", "正在生成一页幻灯片…"],
  tested: [
    (title: string, seconds: string) => `It works: built the slide “${title}” in ${seconds} s.`,
    (title: string, seconds: string) => `连接正常：用 ${seconds} 秒生成了幻灯片“${title}”。`,
  ],

  providers: ["Providers", "服务商"],
  noProviders: [
    "Add an API key, Ollama or any compatible address. Keys stay on this server.",
    "可以添加 API 密钥、Ollama 或任何兼容的地址。密钥只保存在这台服务器上。",
  ],
  addProvider: ["Add provider", "添加服务商"],
  provider: ["Provider", "服务商"],
  compatible: ["Compatible address", "兼容地址"],
  qwen: ["Qwen", "通义千问"],
  doubao: ["Doubao", "豆包"],
  isDefault: ["Default", "默认"],
  makeDefault: ["Make this the default model", "设为默认模型"],
  deleteProvider: [(name: string) => `Delete ${name}?`, (name: string) => `删除 ${name}？`],
  deleteWarning: [
    "Its key is forgotten, and agents that use it will need another model. If it is the default, the embedded model takes over.",
    "它的密钥会被清除，使用它的智能体需要另选模型。如果它是默认模型，将改用内置模型。",
  ],
  apiKey: ["API key", "API 密钥"],
  keySaved: ["Saved. Leave empty to keep it.", "已保存，留空则不变。"],
  keyAgain: ["Enter it again for the new address.", "地址已更改，请重新输入。"],
  optional: ["If it needs one", "如有需要"],
  address: ["Address", "地址"],
  format: ["API format", "API 格式"],
  findModels: ["List models", "获取模型列表"],
  moreOptions: ["More options", "更多选项"],
  tools: ["Can call tools", "可以调用工具"],
  toolsHint: [
    "Agents then build and edit from plain words. Commands work either way.",
    "开启后智能体能听懂自然语言的制作和修改要求。命令始终可用。",
  ],
  small: ["Small or slow", "较小或较慢"],
  smallHint: [
    "Short prompts and replies, one request at a time.",
    "缩短提示和回复，一次只发一个请求。",
  ],

  download: ["Download", "下载"],
  pause: ["Pause", "暂停"],
  unload: ["Unload", "释放内存"],
  useMirror: ["Download from a mirror", "使用下载镜像（中国大陆推荐）"],
  mirror: ["Mirror address", "镜像地址"],
  mirrorHint: [
    "For networks that cannot reach huggingface.co.",
    "无法访问 huggingface.co 时使用，例如 https://hf-mirror.com。",
  ],
});
