"""The part that a word plays in a label: it says what happened, or who it happened to, or it needs a word after it."""

from functools import cache

from issuetree.text.language import Language
from issuetree.text.word import NAME, NOUN, Memo, Word, word_set

_HAPPENINGS: dict[Language, str] = {
    "ko": "사고 참사 화재 산불 폭발 붕괴 추락 충돌 침몰 전복 탈선 지진 태풍 홍수 폭우 폭설 한파 폭염 가뭄 추위 "
    "산사태 정전 날씨 사망 별세 실종 피살 살해 폭행 납치 테러 총격 공습 침공 전쟁 휴전 포격 발사 훈련 체포 구속 기소 "
    "송치 수사 압수수색 소환 고발 고소 소송 재판 선고 구형 판결 특검 청문회 국정조사 탄핵 사퇴 사임 해임 경질 제명 "
    "탈당 지명 임명 발탁 취임 연임 당선 출마 선거 대선 총선 경선 회담 회동 오찬 만찬 협상 합의 결렬 방문 방중 방미 "
    "방한 순방 복귀 사과 논란 의혹 파문 사태 파업 시위 집회 유출 해킹 먹통 리콜 결함 담합 횡령 제재 인수 합병 매각 "
    "상장 파산 폐업 감원 수주 출시 인상 인하 동결 급등 급락 폭등 폭락 최고치 개편 개정 폐지 도입 통과 부결 개막 폐막 "
    "개통 우승 은퇴 이적 수상 결혼 이혼 열애 퇴역 추모 감염 확산",
    "zh": "事故 火灾 山火 爆炸 坍塌 倒塌 坠毁 坠机 相撞 沉没 沉船 地震 台风 洪水 暴雨 暴雪 寒潮 高温 干旱 滑坡 "
    "泥石流 停电 故障 宕机 去世 逝世 遇难 失联 遇袭 枪击 袭击 空袭 冲突 战争 停火 军演 演习 发射 被捕 被查 落马 起诉 "
    "受审 获刑 宣判 调查 听证会 弹劾 辞职 免职 任命 就职 当选 大选 选举 会谈 会晤 峰会 谈判 磋商 访问 访华 访美 道歉 "
    "致歉 争议 风波 丑闻 罢工 抗议 示威 骚乱 泄露 泄漏 召回 造假 诈骗 制裁 处罚 收购 合并 重组 上市 退市 破产 倒闭 "
    "停业 闭店 停产 裁员 欠薪 涨价 降价 降息 加息 降准 暴跌 暴涨 改革 开幕 闭幕 通车 夺冠 退役 获奖 离婚 疫情",
    "en": "accident crash collision collapse derailment explosion blast fire wildfire earthquake quake flood storm "
    "hurricane drought heatwave landslide eruption spill outage blackout outbreak death funeral killing murder "
    "shooting stabbing kidnapping bombing attack raid invasion war ceasefire coup arrest trial verdict sentencing "
    "lawsuit ruling settlement probe inquiry investigation hearing impeachment resignation ouster nomination "
    "election referendum recount summit talks visit apology scandal fraud theft robbery heist strike walkout "
    "protest riot boycott leak breach hack recall ban sanctions takeover merger buyout acquisition bid sale IPO "
    "bankruptcy bailout rescue default closure shutdown layoffs writedown downgrade crisis shortage launch delay "
    "reform victory defeat retirement wedding divorce",
    "other": "",
}
_POSTS: dict[Language, str] = {
    "ko": "대통령 총리 장관 차관 의원 대표 대표이사 위원장 회장 사장 의장 총장 청장 원장 총재 주석 지사 교육감 후보 "
    "후보자 감독 여사 대변인 정부",
    "zh": "总统 主席 总理 首相 总书记 部长 外长 市长 省长 议员 董事长 总裁 创始人 发言人 代表团 政府 当局",
    "en": "president minister premier chancellor governor mayor senator leader chief chairman CEO boss founder "
    "executive exec official secretary coach government",
    "other": "",
}
_MODIFIERS: dict[Language, frozenset[str]] = {
    "ko": word_set(
        "최고 최저 최대 최소 최초 역대 사상 평균 대규모 전격 파격 공식 본격 긴급 초대 중심 연속 주요 추가 전면 거래일"
    ),
    "zh": word_set("预计 同比 环比 维持 最高 最低 首次 持续 正式 全面 重要 举行 召开 会见 回应 发布 出席 推动 开展"),
    "en": frozenset(),
    "other": frozenset(),
}
_LONGEST_ENDING = 4

HAPPENING, POST, MODIFIER = "happening", "post", "modifier"


def role(word: Word, language: Language) -> str:
    """One of the three, or "" for any other word."""
    is_proper = language == "en" and word.kind == NAME and not word.text.isupper()  # as in Deutsche Post
    found = _roles(language)[word.key]
    return "" if is_proper and found == HAPPENING else found


def is_listed_noun(word: Word, language: Language) -> bool:
    """Whether a happening is written as its noun: "recall" is, "recalled" is not."""
    return language != "en" or word.text in _nouns() or (word.kind == NOUN and word.text[:-1] in _nouns())


@cache
def _nouns() -> frozenset[str]:
    return word_set(_HAPPENINGS["en"])


@cache
def _roles(language: Language) -> Memo[str, str]:
    listed = dict.fromkeys(_MODIFIERS[language], MODIFIER)
    for name, words in ((POST, _POSTS[language]), (HAPPENING, _HAPPENINGS[language])):
        listed |= dict.fromkeys(_keys(words, language), name)

    def by_ending(key: str) -> str:
        """A Korean compound is what its last noun is, as 정상회담 is a 회담."""
        endings = [listed.get(key[-length:]) for length in range(_LONGEST_ENDING, 1, -1)]
        return next((found for found in endings if found), "")

    return Memo(by_ending if language == "ko" else lambda key: listed.get(key, ""))


def _keys(words: str, language: Language) -> list[str]:
    if language != "en":
        return words.split()
    from issuetree.text.spaced import english_words

    return [english_words(word)[0].key for word in words.split()]
