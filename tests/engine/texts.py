"""Fictional, model-written news. In each language: 13 articles on a ferry, a bakery strike and a comet."""
# ruff: noqa: E501

from datetime import datetime, timedelta, timezone

MONDAY = datetime(2025, 6, 2, 9, tzinfo=timezone(timedelta(hours=9)))

# One article a line: subject | title | body
_TEXTS = {
    "en": """
ferry | Ferry runs aground off Marlow Island | The passenger ferry Northern Tern ran aground in thick fog off Marlow Island on Monday. The coastguard rescued all 212 passengers, and nobody was badly hurt.
strike | Bakers walk out at Hobbs Bread | Some 900 workers at Hobbs Bread began a strike over night-shift pay. The bakers' union said that talks with the company had broken down.
comet | Comet Arden visible to the naked eye | Astronomers say that Comet Arden can be seen without a telescope this week. Its green tail appears low in the western sky after sunset.
ferry | Coastguard rescues 212 from grounded ferry | Lifeboats took passengers off the Northern Tern after the ferry struck rocks near Marlow Island. Fog had cut visibility to fifty metres, the coastguard said.
strike | Hobbs Bread strike empties shelves | Supermarkets ran short of loaves as the strike at Hobbs Bread shut three bakeries. The union wants higher pay for workers on the night shift.
comet | How to see Comet Arden tonight | Look west an hour after sunset for the comet and its long tail. Astronomers at Pell Observatory advise a dark sky and binoculars or a small telescope.
ferry | Northern Tern passengers tell of ferry ordeal | Passengers described a loud bang as the ferry hit rocks in fog. They waited two hours for the coastguard before reaching Marlow Island.
strike | Union rejects Hobbs Bread pay offer | Striking bakers turned down a rise of three percent. Hobbs Bread said it could not afford the night-shift pay that the union demands.
comet | Stargazers gather for green comet | Hundreds brought telescopes to Pell Observatory to watch Comet Arden. It will not return to our sky for 6,000 years, astronomers said.
ferry | Tugs try to refloat Marlow Island ferry | Two tugs will pull the grounded Northern Tern off the rocks at high tide. The coastguard found no fuel leaking from the ferry.
strike | Bread strike talks to resume | Hobbs Bread and the bakers' union will meet a mediator. Workers said the strike would go on until night-shift pay was settled.
comet | Comet Arden grows a second tail | Telescope pictures show a second tail on the comet as it nears the sun. Astronomers expect Arden to brighten in the evening sky.
ferry | Captain questioned over ferry grounding | Investigators asked the captain of the Northern Tern why the ferry left its channel in fog and ran aground off Marlow Island with 212 passengers.
""",
    "ko": """
ferry | 여객선 바다제비호, 솔미도 앞바다서 좌초 | 짙은 안개 속에 여객선 바다제비호가 솔미도 앞바다에서 좌초했다. 해경은 승객 212명을 모두 구조했으며 크게 다친 사람은 없다고 밝혔다.
strike | 고소제빵 노조 총파업 돌입 | 고소제빵 노조 조합원 900여 명이 야간수당 인상을 요구하며 파업에 들어갔다. 노조는 회사와의 임금 교섭이 결렬됐다고 설명했다.
comet | 아든 혜성, 이번 주 맨눈으로 보인다 | 천문대는 아든 혜성을 망원경 없이 관측할 수 있다고 전했다. 해가 진 뒤 서쪽 하늘에 초록빛 꼬리가 나타난다.
ferry | 해경, 좌초 여객선 승객 212명 전원 구조 | 솔미도 인근 암초에 걸린 바다제비호에서 해경 구조정이 승객들을 옮겨 태웠다. 사고 당시 안개로 가시거리는 50미터였다.
strike | 고소제빵 파업에 마트 식빵 동났다 | 고소제빵 파업으로 공장 세 곳이 멈추면서 식빵 공급이 끊겼다. 노조는 야간수당과 임금을 올려 달라고 요구하고 있다.
comet | 오늘 밤 아든 혜성 관측하는 법 | 일몰 한 시간 뒤 서쪽 하늘을 보면 혜성과 긴 꼬리를 찾을 수 있다. 별내천문대는 쌍안경이나 작은 망원경을 권했다.
ferry | "쾅 소리 나더니 기울어" 바다제비호 승객들 증언 | 여객선이 안개 속에서 암초에 부딪혀 좌초한 순간을 승객들이 전했다. 이들은 해경 구조를 두 시간 기다린 끝에 솔미도에 닿았다.
strike | 노조, 고소제빵 임금 인상안 거부 | 파업 중인 조합원들이 3% 인상안을 부결했다. 고소제빵은 노조가 요구하는 야간수당을 감당할 수 없다는 입장이다.
comet | 초록 혜성 보러 천문대에 인파 | 수백 명이 망원경을 들고 별내천문대에 모여 아든 혜성을 관측했다. 이 혜성은 6천 년 뒤에야 밤하늘에 돌아온다.
ferry | 솔미도 좌초 여객선 예인 시도 | 예인선 두 척이 만조에 맞춰 바다제비호를 암초에서 끌어낸다. 해경은 여객선에서 기름이 새지는 않았다고 말했다.
strike | 고소제빵 노사 교섭 재개 | 고소제빵과 노조가 조정위원을 만나 임금 교섭을 다시 연다. 조합원들은 야간수당이 타결될 때까지 파업을 잇기로 했다.
comet | 아든 혜성에 두 번째 꼬리 생겼다 | 태양에 다가가는 혜성에서 둘째 꼬리가 망원경으로 관측됐다. 천문대는 저녁 하늘에서 아든 혜성이 더 밝아질 것으로 내다봤다.
ferry | 바다제비호 선장 조사, 여객선 좌초 원인 추궁 | 해경은 안개 속에 항로를 벗어나 솔미도 앞에서 좌초한 경위를 선장에게 물었다. 여객선에는 승객 212명이 타고 있었다.
""",
    "zh": """
ferry | 海燕号客轮在松米岛附近搁浅 | 受浓雾影响，海燕号客轮周一在松米岛附近海域搁浅。海警救出全部212名乘客，无人重伤。
strike | 香禾面包厂工人开始罢工 | 香禾面包厂约900名工人因夜班津贴问题举行罢工。工会表示，与公司的工资谈判已经破裂。
comet | 阿登彗星本周肉眼可见 | 天文学家表示，不用望远镜也能观测到阿登彗星。日落后，绿色彗尾将出现在西方天空。
ferry | 海警从搁浅客轮上救出212名乘客 | 海燕号在松米岛附近触礁后，救生艇将乘客全部转移。海警称，事发时浓雾使能见度降至五十米。
strike | 香禾面包厂罢工致超市断货 | 罢工使香禾面包厂三个车间停产，超市面包供应紧张。工会要求提高工人的夜班津贴和工资。
comet | 今晚如何观测阿登彗星 | 日落一小时后望向西方天空，就能找到彗星和长长的彗尾。星湖天文台建议使用小型望远镜。
ferry | 海燕号乘客讲述客轮搁浅经过 | 乘客说，客轮在浓雾中触礁时发出巨响。他们等待海警两个小时，随后抵达松米岛。
strike | 工会拒绝香禾面包厂加薪方案 | 罢工工人否决了百分之三的工资涨幅。香禾面包厂称无力承担工会要求的夜班津贴。
comet | 天文爱好者齐聚观测绿色彗星 | 数百人带着望远镜来到星湖天文台观看阿登彗星。天文学家说，它六千年后才会重返天空。
ferry | 拖船试图拖离松米岛搁浅客轮 | 两艘拖船将在涨潮时把海燕号拖离礁石。海警没有发现客轮漏油。
strike | 香禾面包厂劳资谈判将重启 | 香禾面包厂与工会将会见调解员。工人表示，夜班津贴问题不解决，罢工就不会结束。
comet | 阿登彗星长出第二条彗尾 | 望远镜照片显示，彗星接近太阳时出现了第二条彗尾。天文学家预计它在傍晚天空中会更亮。
ferry | 海燕号船长就客轮搁浅接受调查 | 海警询问船长，为何客轮在浓雾中偏离航道，载着212名乘客在松米岛附近搁浅。
""",
    "es": """
ferry | Un ferri encalla frente a la isla de Marlo | El ferri Gaviota encalló por la niebla frente a la isla de Marlo. Los guardacostas rescataron a los 212 pasajeros.
strike | Huelga en la panificadora Trigal | Los trabajadores de la panificadora Trigal empezaron una huelga por el salario nocturno, según el sindicato.
ferry | Rescatados los pasajeros del ferri Gaviota | Los guardacostas sacaron del ferri encallado a los pasajeros, que llegaron a la isla de Marlo entre la niebla.
strike | El sindicato rechaza la oferta de Trigal | La huelga de la panificadora sigue, porque los trabajadores piden una subida del salario nocturno.
""",
    "ru": """
ferry | Паром «Чайка» сел на мель у острова Марло | Пассажирский паром «Чайка» в тумане сел на мель у острова Марло. Спасатели эвакуировали 212 пассажиров.
strike | Забастовка на хлебозаводе «Колос» | Работники хлебозавода «Колос» начали забастовку из-за оплаты ночных смен, сообщил профсоюз.
ferry | Спасатели сняли пассажиров с парома «Чайка» | Паром сел на мель в густом тумане. Всех пассажиров доставили на остров Марло.
strike | Профсоюз отверг предложение хлебозавода «Колос» | Забастовка продолжается: работники требуют повысить оплату ночных смен.
""",
    "zh-Hant": """
ferry | 海燕號客輪濃霧中擱淺 乘客獲救 | 載有212名乘客的海燕號客輪在松米島外海觸礁擱淺，海警趕赴現場救援。
strike | 香禾麵包廠罷工持續 | 工會與香禾麵包廠的工資談判沒有進展，工人堅持提高夜班津貼。
comet | 綠色彗星現身西方天空 | 天文學家用望遠鏡觀測阿登彗星，日落後可見彗尾。
""",
}

SHARE_SALE = (
    "Lumen Rail raised {} million dollars in a share sale, the company said in a filing. It sold {} million shares to "
    "pension funds and will use the money to electrify its coastal line, replace signals and order new carriages. "
    "The chief executive said that work would begin in the autumn and that fares would not rise to pay for it."
)


def at(days=0.0):
    return (MONDAY + timedelta(days=days)).isoformat()


def articles(language, days=0.0, tag=""):
    """Twenty minutes apart, or undated if `days` is None. An id begins with the article's subject."""
    rows = (line.split(" | ") for line in _TEXTS[language].strip().splitlines())
    return [
        {
            "id": f"{subject}/{language}{tag}/{number}",
            "title": title,
            "body": body,
            "published": None if days is None else at(days + number / 72),
            "source": f"Outlet {number % 4}",
        }
        for number, (subject, title, body) in enumerate(rows)
    ]


def subject(id):
    return id.partition("/")[0]
