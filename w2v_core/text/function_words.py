"""Function words, which say how a sentence is built and not what it is about.

The lists are model-written. They hold articles, pronouns, auxiliaries, conjunctions and
prepositions, and elided forms as they are tokenized: the l of l'eau.
"""

FUNCTION_WORDS = {
    "en": """
a an the this that these those each every either neither some any all both few many much more most
other another such own same no nor not only very too so than then there here now just also again
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves
who whom whose which what when where why how
am is are was were be been being have has had having do does did doing
will would shall should can cannot could may might must
and or but if because as while until although though whether yet
of at by for with without within about against between among into onto through during before after
above below to from up upon down in out on off over under
i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd
she'll it's they're they've they'd they'll that's there's what's who's let's
isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't won't wouldn't shouldn't
can't couldn't mustn't
""",
    "fr": """
le la les l un une des du de d au aux ce cet cette ces c ç ça ceci cela celui celle ceux celles mon
ma mes ton ta tes son sa ses notre nos votre vos leur leurs je j me m moi tu te t toi il elle on
nous vous ils elles se s soi lui eux y en qui que qu quoi dont où quel quelle quels quelles lequel
laquelle lesquels lesquelles chaque tout toute tous toutes quelque quelques plusieurs aucun aucune
autre autres même mêmes tel telle et ou mais donc ni car si comme quand lorsque lorsqu puisque
puisqu parce comment pourquoi à dans par pour sur sous avec sans chez vers entre contre depuis
pendant avant après dès selon parmi jusque jusqu ne n pas plus moins très trop aussi ainsi alors
puis encore déjà ici là non être suis es est sommes êtes sont étais était étions étiez étaient été
étant fut furent sera seront serait seraient soit soient avoir ai as a avons avez ont avais avait
aviez avaient eu eut ayant aura auront aurait auraient ait peut peuvent doit doivent
""",
    "de": """
der die das den dem des ein eine einen einem einer eines kein keine keinen keinem keiner dieser
diese dieses diesen diesem dies jeder jede jedes jeden jedem alle allen aller alles andere anderen
einige etwas nichts ich mich mir du dich dir er ihn ihm sie es wir uns ihr euch ihnen sich man mein
meine meinen meinem meiner dein deine sein seine seinen seinem seiner seines ihre ihren ihrem ihrer
ihres unser unsere unseren unserer euer wer wen wem was wo wie wann warum welche welcher welches
dessen deren und oder aber denn sondern doch dass daß weil wenn ob als obwohl während damit an am
auf aus bei beim bis durch für gegen hinter in im ins mit nach neben ohne seit über um unter von vom
vor wegen zu zum zur zwischen nicht nur auch noch schon sehr so da dann hier dort nun also mehr
dabei dazu daher darauf davon selbst bin bist ist sind seid war waren gewesen sei wäre habe hast hat
haben habt hatte hatten hätte werde wirst wird werden wurde wurden würde worden kann kannst können
konnte könnte muss muß müssen soll sollen sollte will wollen darf
""",
    "es": """
el la los las lo un una unos unas al del este esta estos estas esto ese esa esos esas eso aquel
aquella mi mis tu tus su sus nuestro nuestra nuestros nuestras yo me mí tú te ti él ella ello ellos
ellas nosotros nos vosotros os usted ustedes se sí le les que qué quien quién quienes cual cuál
cuales cuyo donde dónde cuando cuándo como cómo cada todo toda todos todas otro otra otros otras
mismo misma algo algún alguna algunos algunas nada ningún mucho muchos y e o u ni pero sino si
porque aunque pues mientras a ante bajo con contra de desde durante en entre hacia hasta para por
según sin sobre tras no más menos muy tan también ya así aquí allí sólo ser soy eres es somos son
era eran fue fueron sido sea será sería estar estoy está están estaba estaban haber he has ha hemos
han hay había habían haya puede pueden debe
""",
    "it": """
il lo la i gli le l un uno una di d a ad da in con su per tra fra del dello della dei degli delle
dell al allo alla ai agli alle all dal dallo dalla dai dagli dalle dall nel nello nella nei negli
nelle nell sul sullo sulla sui sugli sulle sull col questo questa questi queste quest quello quella
quelli quelle quel quell ciò mio mia miei mie tuo tua suo sua suoi sue nostro nostra vostro vostra
loro io me mi tu te ti lui lei egli esso essa essi noi ci c voi vi si sé ne li che chi cui quale
quali dove quando come perché ogni tutto tutta tutti tutte altro altra altri altre stesso qualche
alcuni alcune e ed o ma se però anche né mentre quindi senza contro verso dopo sopra sotto non più
meno molto così già ancora poi qui là essere sono sei è siamo siete era erano fu sia sarà sarebbe
avere ho hai ha abbiamo avete hanno aveva avevano può possono deve
""",
    "pt": """
o a os as um uma uns umas de do da dos das em no na nos nas num numa ao aos à às por pelo pela pelos
pelas para com sem sob sobre entre até desde contra após este esta estes estas isto esse essa esses
essas isso aquele aquela aquilo deste desta desse dessa neste nesta meu minha meus minhas teu tua
seu sua seus suas nosso nossa eu me mim tu te ti ele ela eles elas nós vós você vocês se si lhe lhes
dele dela que quem qual quais onde quando como cada todo toda todos todas tudo outro outra outros
outras mesmo algum alguma alguns algumas nada e ou mas nem porque pois embora não mais menos muito
tão também já ainda só assim aqui lá ser sou é somos são era eram foi foram sido seja será seria
estar estou está estão estava ter tenho tem têm tinha há havia pode podem deve
""",
    "nl": """
de het een deze dit die dat elk elke ieder alle alles andere geen iets niets ik me mij jij je jou u
hij hem zij ze haar wij we ons jullie hen hun zich men mijn jouw uw zijn onze wie wat waar wanneer
hoe waarom welke en of maar want dus als dan omdat toen terwijl aan achter bij door in met na naar
om onder op over sinds te tegen tot tussen uit van voor zonder niet ook nog al wel zo zeer er hier
daar nu toch meer ben bent is was waren geweest heb hebt heeft hebben had hadden word wordt worden
werd werden zal zullen zou zouden kan kunt kunnen kon moet moeten mag wil
""",
    "ru": """
я меня мне мной ты тебя тебе он его ему им нем нём она её ее ей ней оно мы нас нам вы вас вам они их
ими них него себя себе мой моя мои твой наш наша наши ваш свой своя свои своей своих свою этот эта
это эти этого этой этом этих тот та то те того той том тем тех весь вся всё все всех всего сам такой
каждый кто что чем какой который которая которое которые которых где когда как почему и а но или
если чтобы потому хотя да ни в во на с со к ко по о об от до из у за для без под над при про через
между перед после не нет же ли бы вот уже ещё еще только даже тоже также так там тут здесь очень
быть был была было были будет будут есть может можно
""",
    "tr": """
bir bu şu o bunlar onlar bunu bunun buna bunda bundan onu onun ona ondan onların ben beni bana benim
sen seni sana senin biz bizi bize bizim siz sizi size sizin kendi kim ne neden nasıl nerede hangi
her hiç bazı bütün tüm başka diğer aynı ve veya ya ama fakat ancak çünkü eğer ise ki de da hem yani
ile için gibi kadar göre sonra önce karşı beri diye mi mı mu mü değil daha en çok böyle şöyle öyle
bile sadece var yok idi olan olarak oldu olduğu olur
""",
    "zh": """
的 地 得 了 着 著 过 過 吗 嗎 呢 吧 啊 之 所 等 我 你 您 他 她 它 我们 我們 你们 你們 他们
他們 它们 自己 其 这 這 那 此 该 該 这个 這個 那个 那個 这些 這些 那些 这样 這樣 一个 一個 一些 个
個 每 各 谁 誰 什么 什麼 哪 怎么 怎麼 和 与 與 及 以及 或 或者 而 而且 但 但是 并 並 并且 因为
因為 所以 因此 如果 虽然 雖然 则 則 在 从 從 到 向 对 對 于 於 为 為 以 把 被 给 給 由 跟 比
中 上 下 不 没 沒 没有 沒有 也 都 就 还 還 又 才 很 更 最 只 已 已经 已經 将 將 是 有 会 會
能 可 可以 要
""",
}
