"""Chinese phrases by the part they play, in the notation that `lexicon` describes.

Negation is read apart from what it negates, so 同意 also covers 不同意 and 并非不同意. The longest
phrase wins, so neither 不过 nor 不错 is read as a negation.
"""

from greenroom.rooms.stance.chinese import blame, grammar, people, praise, verbs

# A phrase that stands under two tags takes the first.
PHRASES = people.PHRASES | verbs.PHRASES | praise.PHRASES | blame.PHRASES | grammar.PHRASES

# Ordinary words that begin with the last character of a name, or end with the first.
STRADDLING = frozenset(
    """
    伟大 敏感 敏捷 静态 杰出 洋葱 平台 平均 军队 文件 文档 文化 华丽 丽江 安全 峰值 峰会 阳台
    雪花 羽毛 羽绒 羽翼 飞机 飞行 飞扬 飞快 飞速 飞舞 飞往 备份 备注 备忘 备案 备选 云端 云计算
    云服务 云南 超市 超级 超过 超时 超出 操作 操场 操心 亮点 亮度 权限 权利 权力 白天 白色 白板
    红色 红包 华为 纸张 主张 紧张 夸张 扩张 开张 一张 这张 那张 相关 开关 机关 海关 无关 公关
    提高 行李 国王 大小 缩小 早高 晚高 重道远 克杯 克思 旧金
""".split()  # noqa: SIM905
)

# Names that are ordinary words too.
WORDS_TOO = frozenset(
    """
    高明 文静 黎明 方正 方方 光明 和平 国庆 胜利 阳光 白云 江南 高峰 高兴 安心 安静 宁静 平安
    文明 东方 长江 海洋 大海 春天 希望 健康 成功 智慧 美丽 英俊 高大 高远 大方 大力 永远 明亮
    清明 明明 天天 点点 多多 圆圆 晨光 朝阳 高飞 向前 周末 周全 常青 万里 金山 马上 王道 张扬
    张开 高手 陈述 严肃 严格 温馨 杨柳 田野 石头 江山 方向 方圆 余额 程序 程度 林立 夏天 白雪
    云飞 凯旋 未来 前进 建设 建国 自强 志向
    """.split()  # noqa: SIM905
)

SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭林罗郑梁宋唐韩冯邓曹彭肖田董袁潘蒋蔡杜苏魏吕丁沈姚卢"
