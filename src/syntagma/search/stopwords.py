"""The commonest function words of some languages."""

from syntagma.tokenize.stopwords import ENGLISH

STOP_WORDS = {
    "en": " ".join(word for word in ENGLISH if word.isalpha() and word not in ("won", "haven"))
    + " could would may might must shall also",
    "de": """
        der die das den dem des ein eine einen einem einer eines und oder aber als dass wenn wie
        was wer wo ich du er sie es wir ihr sich mich mir ihn ihm uns ist sind war waren bin
        sein hat haben hatte wird werden wurde in im an am auf aus bei mit nach von vom zu zum
        zur für über um durch nicht auch noch nur so
    """,
    "es": """
        el la los las lo un una unos unas y e o u pero que qué como cómo cuando donde dónde si
        yo tú él ella ellos nosotros me te se nos le les mi su sus este esta esto ese esa es son
        era fue ser está están ha han hay de del a al en con por para sin sobre no más ya
    """,
    "fr": """
        le la les l un une des du de d et ou où mais que qu qui quoi quel quelle comment si je j
        tu il elle on nous vous ils elles me m te t se s lui leur y ce c cet cette ces mon ma
        mes son sa ses est sont était être a ont ai à au aux en dans par pour sur avec sans ne n
        pas plus
    """,
    "hi": """
        का के की को में से पर ने और या लेकिन कि तो भी ही है हैं था थे थी हो एक यह वह ये वे इस उस
        इन उन मैं हम आप तुम जो क्या कौन कब कहाँ कैसे नहीं लिए
    """,
    "id": """
        yang dan atau tetapi di ke dari pada untuk dengan dalam oleh sebagai ini itu adalah
        ialah ada akan telah sudah sedang tidak bukan juga saya aku kamu anda dia ia kami kita
        mereka apa siapa mana kapan bagaimana bahwa karena jika para sebuah tersebut
    """,
    "it": """
        il lo la i gli le l un uno una e ed o ma che chi come dove se io tu lui lei noi voi loro
        mi ti si ci ne questo questa è sono era essere ha hanno ho di del dello della dei delle
        dell a al alla all da dal dalla in nel nella nell con su sul per tra non più anche
    """,
    "nl": """
        de het een en of maar dat die dit deze als wat wie waar hoe ik je jij hij zij ze we wij
        u me zich er is zijn was waren ben heeft hebben had wordt worden in op aan bij met naar
        van voor uit om door over te niet ook nog
    """,
    "pt": """
        o a os as um uma e ou mas que quem como onde se eu tu ele ela nós eles você me te lhe
        seu sua este esta isso é são era foi ser está tem há de do da dos das em no na nos nas
        ao à por pelo pela para com sem não mais já
    """,
    "ru": """
        и а но или что как где кто если я ты он она оно мы вы они его ее её их это этот то был
        была было были быть в во на с со к по из у о об от до за для не же бы ли
    """,
}
