"""The words that the scanners treat specially, by language. Abbreviations lack the last period."""

from syntagma.tokenize._kernels.source import Role

WordLists = dict[int, str]

COMMON: WordLists = {
    Role.TITLE: "mr mrs ms dr prof e.g i.e cf vs viz डॉ प्रो",
    Role.CLOSING_ABBREVIATION: "etc",
    Role.ABBREVIATION: "al inc ltd jr sr st v",
    Role.BEFORE_NUMBER: "no nos nr p pp vol vols fig figs art tel ca c rs rp",
    Role.BEFORE_LOWER: "kg km cm mm mg ml min max sec",
    Role.UNIT: """
        am pm a.m p.m kg g mg lb lbs oz km m cm mm ft mi mph kph ml gal hr hrs min mins sec yr yrs
        k bn mil million billion kb mb gb tb hz khz mhz ghz kw mw day days weeks months years hours
    """,
    Role.DOMAIN: """
        com org net edu gov mil int info biz io ai dev app ly tv uk ca au nz de fr nl eu ru cn jp
        kr br ch doc docx xls xlsx ppt pptx pdf txt csv htm html jpg jpeg png gif zip wpd
        py js ts md sh rb gz xz
    """,
}

ENGLISH: WordLists = {
    Role.TITLE: """
        messrs mme mlle mx drs profs capt lt sgt cpl pvt maj cmdr adm brig supt insp msgr pres smt
        shri mt wm chas thos attn a.k.a
    """,
    Role.TITLE | Role.IF_CAPITALISED: "gen col det rev hon sen sens rep reps gov fr",
    Role.ABBREVIATION: """
        corp bros esq dept univ assn assoc govt ave blvd rd ste hwy apt bldg ft approx esp incl
        excl misc ibid ph.d tues thur thurs fri calif fla conn tenn ariz colo mich minn okla wis
        wyo nev kan mont supp cir civ crim
    """,
    Role.CLOSING_ABBREVIATION: "a.m p.m jan feb apr jun jul aug sep sept oct nov dec",
    Role.CALENDAR: """
        monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
        sat january february march april may june july august september october november december
        jan feb mar apr jun jul aug sep sept oct nov dec utc gmt est edt cst cdt mst mdt pst pdt cet
        et pt eastern central pacific
    """,
    Role.ABBREVIATION | Role.IF_CAPITALISED: "co mar mon tue wed thu sat mass va ga md ky",
    Role.BEFORE_NUMBER: "ch chap sect sec eq eqs ref refs ext op para pt pg sun ex est b d",
    Role.BEFORE_LOWER: "lb lbs oz hr hrs yr yrs mo sq mi tbsp tsp pt qt avg ed eds eg ie resp",
    Role.STARTER: """
        a an the this that these those there here i you he she it we they my your his her its our
        their what when where which who why how but and or so yet however then thus also still now
        if although though because while after before since as in on at for with from by to of some
        many most all each every no not nobody nothing everyone both such please thanks let is are
        was were do does did can could would should meanwhile instead today yesterday
    """,
    Role.CONNECTIVE: """
        an the of to in on at by for with from into about as than and or but nor that which whose
        if when is are was were be been has have had will would my your his her its our their said
        between through
    """,
    Role.SPEECH_VERB: """
        said says asked asks cried replied answered shouted whispered exclaimed called yelled
        demanded inquired enquired muttered murmured screamed added continued wondered repeated
    """,
    Role.BOUND_PREFIX: """
        e x anti bi co counter cross de ex extra hyper inter intra macro micro mid mini mis multi
        neo non over pan post pre pro pseudo psycho quasi re semi socio sub tri ultra un vice
    """,
    Role.CLITIC: "s m d ll re ve",
    Role.ELIDED: "em til tis twas cause bout",
    Role.FUSED: "cannot gonna gotta wanna gimme lemme outta",
}

# Words as people run them together in haste, in the notation of `multiword.listed_expansions`.
ENGLISH_UNMARKED = """
    ai+nt are+nt could+nt did+nt does+nt do+nt had+nt has+nt have+nt is+nt should+nt was+nt were+nt
    would+nt i+m i+ve it+ll that+s there+s what+s he+s she+s they+re they+ve they+ll you+re you+ve
    you+ll we+ve was+ent here+s a|lot at|least in|fact after|all
    it+s/a/an/the/not/just/been/because/like/so/too/really/also/ok/okay/all/always/never/probably
    it+s/called/gonna/my/your/in/on/for/about/kinda/definitely/actually/still/up/to
    you+r/a/an/the/not/gonna
"""

GERMAN: WordLists = {
    Role.TITLE: "bzw ca vgl sog ggf evtl inkl zzgl bspw hr fr z d u z.b d.h u.a dipl ing",
    Role.ABBREVIATION: "usw str mio mrd jh bzgl geb gest hrsg chr b h a",
    Role.BEFORE_NUMBER: "abs abb bd s kap",
    Role.STARTER: """
        der die das ein eine er sie es wir ich du ihr im in am aber und doch dann danach dies diese
        wenn als was wer wie
    """,
}

FRENCH: WordLists = {
    Role.TITLE: "mm mme mmes mlle mgr pr ste av bd env ex",
    Role.ABBREVIATION: "apr janv févr juil oct nov déc éd",
    Role.STARTER: "le la les l un une il elle ils elles je j nous vous on ce c cette mais et en",
    Role.ELIDED: "jusqu lorsqu puisqu quoiqu",
}

SPANISH: WordLists = {
    Role.TITLE: "sr sra srta sres dra dña lic ing av avda ej",
    Role.ABBREVIATION: "ud uds ee uu ee.uu aprox cía",
    Role.BEFORE_NUMBER: "pág págs núm cap",
    Role.STARTER: "el la los las un una él ella ellos yo pero y en es no se este esta",
}

ITALIAN: WordLists = {
    Role.TITLE: "sig sigg dott avv ing geom egr",
    Role.CLOSING_ABBREVIATION: "ecc",
    Role.BEFORE_NUMBER: "pag cap n",
    Role.STARTER: "il lo la i gli le l un una lui lei io noi ma e in non questo questa",
    Role.ELIDED: "all dall dell nell sull quest quell senz anch dov cos com",
}

PORTUGUESE: WordLists = {
    Role.TITLE: "sr sra srta dra profa eng av exmo exma",
    Role.BEFORE_NUMBER: "pág núm cap",
    Role.STARTER: "o a os as um uma ele ela eles eu nós mas e em não este esta",
}

DUTCH: WordLists = {
    Role.TITLE: "dhr mevr drs ir ing bijv o.a d.w.z m.b.t",
    Role.CLOSING_ABBREVIATION: "enz",
    Role.BEFORE_NUMBER: "blz",
    Role.STARTER: "de het een hij zij ze ik wij we maar en in dit dat er",
}

INDONESIAN: WordLists = {
    Role.TITLE: "bpk cv drs hj ir jl kab kec pt sdr yth",
    Role.CLOSING_ABBREVIATION: "dll dsb dst dkk",
    Role.BEFORE_NUMBER: "hlm",
}

RUSSIAN: WordLists = {
    Role.TITLE: "ул им проф акад см т.е т.к т",
    Role.CLOSING_ABBREVIATION: "т.д т.п др",
    Role.BEFORE_NUMBER: "с стр рис д",
    Role.BEFORE_LOWER: "г гг в руб тыс млн млрд",
}
