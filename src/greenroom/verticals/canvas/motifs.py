"""The emoji that illustrate slides, and the words that call for each."""

import re
from collections.abc import Container

# Emoji from before 2019, which every current system draws. The first word names the motif.
_TABLE = """
💡 idea insight tip invent innovation 想法 创新
🌊 wave ocean sea tide tidal surf water 海 潮 浪
🌙 moon lunar night 月
☀️ sun solar summer light 太阳 阳光
🌍 earth world global globe geography gravity 地球 世界 全球 地理
🪐 planet orbit astronomy universe 行星 宇宙 天文
🚀 rocket space launch startup future 火箭 航天 发布 未来
⭐ star review quality 星
🌋 volcano lava eruption earthquake geology 火山 地震
🏔️ mountain glacier hiking 山 冰川
🏖️ beach coast coastal shore holiday 海滩 海岸 假期
🌦️ weather rain cloud storm season 天气 雨
🌡️ thermometer temperature climate warming heat 温度 气候
💧 drop river liquid 水 河
🔥 fire burn 火
⚡ lightning electricity energy power speed 电 能源 能量
🌱 seedling plant photosynthesis garden 植物 光合
🌳 tree forest nature ecosystem 树 森林 自然 生态
🌸 flower pollen 花
🌾 grain farm agriculture crop 农
♻️ recycling waste environment pollution sustainable 环保 回收 污染
🐟 fish marine fishing 鱼
🐋 whale dolphin 鲸
🦀 crab 蟹
🐝 bee insect 蜂 昆虫
🐦 bird 鸟
🐾 paws animal wildlife pet dog cat 动物 宠物 猫 狗
🦕 dinosaur fossil 恐龙 化石
🧬 dna gene genetics biology evolution 基因 生物 进化
🔬 microscope science cell research 科学 细胞 研究
🧪 flask chemistry experiment chemical 化学 实验
⚛️ atom physics quantum 原子 物理 量子
🧲 magnet force 磁
🧠 brain mind memory psychology 脑 心理 记忆
❤️ heart love blood 心脏 爱
🩺 stethoscope health medicine doctor disease 健康 医
😴 sleep 睡
🍎 apple food nutrition diet fruit 食 营养
🍳 cooking recipe kitchen 烹饪 菜
☕ coffee tea 咖啡 茶
⚽ football sport exercise fitness 运动 体育
🎵 music song sound 音乐 声音
🎨 palette art design painting colour color 艺术 设计 画
🎬 film movie video theatre 电影 视频
🎮 game gaming 游戏
📚 books reading literature story poem 书 文学 诗 阅读
🎓 graduation school education student 教育 学校
✏️ pencil writing grammar 写作
📐 geometry math maths algebra triangle equation theorem 数学 几何 方程
🏛️ temple history ancient government roman rome 历史 古
🏰 castle medieval king empire 王朝 帝国
⚖️ scales law justice ethics 法律 公平
🧭 compass strategy explore roadmap 战略 探索
✈️ plane travel flight trip 旅 飞机
⛵ boat ship sailing navigation 船 航海
🚗 car transport traffic 汽车 交通
🏙️ city urban building 城市
🏠 house home family 家庭
🏭 factory industry industrial 工业 工厂
⚙️ gear engineering machine 工程 机械
💻 laptop computer software code programming python 编程 软件 代码 计算机
🤖 robot ai automation 机器人 人工智能
📱 phone mobile app 手机
🌐 internet network web 网络
🔒 lock security privacy password 安全 隐私
📈 growth sales revenue trend 增长 销售
📊 statistics data report 数据 统计 报告
💰 money finance budget price economy 钱 财 预算 经济
💼 briefcase business company career 商业 公司
🛒 cart customer shopping market 客户 市场
📣 megaphone marketing brand 营销 品牌
🤝 handshake team partner community 团队 合作
💬 speech language communication feedback 语言 沟通
🎯 target goal summary conclusion takeaway 目标 总结
🏆 trophy success award 成功 奖
⏰ clock time schedule 时间
⚠️ warning risk danger safety 风险 危险
🎉 party celebration thank welcome 谢 欢迎
"""
_WORDS = {emoji: words for emoji, *words in map(str.split, _TABLE.strip().splitlines())}

MOTIFS = {words[0]: emoji for emoji, words in _WORDS.items()}
"""Emoji by the name that a model chooses."""


def motif_for(*texts: str, avoid: Container[str] = ()) -> str | None:
    """The emoji for the first of the texts that suggests one; its longest telling word decides."""
    for text in map(str.lower, texts):
        found = [
            (len(word), emoji)
            for emoji, words in _WORDS.items()
            if emoji not in avoid
            for word in words
            if word in text and (not word.isascii() or re.search(rf"\b{word}(e?s)?\b", text))
        ]
        if found:
            return max(found, key=lambda match: match[0])[1]
    return None
