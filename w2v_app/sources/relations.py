"""The word pairs behind the built-in analogy questions, model-written for this project.

The words are common and lower-case, so that a small corpus has a fair chance of holding them.
No word is used twice within a relation, so no question has one of its own inputs for an answer.
"""

_PAIRS = {
    "male → female": """
        man:woman king:queen father:mother actor:actress boy:girl emperor:empress
        husband:wife god:goddess he:she duke:duchess son:daughter monk:nun male:female
        lord:lady brother:sister hero:heroine himself:herself gentlemen:ladies men:women
        boyfriend:girlfriend""",
    "country → language": """
        france:french brazil:portuguese japan:japanese egypt:arabic england:english
        finland:finnish mexico:spanish iran:persian china:chinese hungary:hungarian
        austria:german israel:hebrew russia:russian turkey:turkish italy:italian
        vietnam:vietnamese india:hindi wales:welsh pakistan:urdu romania:romanian""",
    "field → person": """
        science:scientist music:musician history:historian law:lawyer art:artist
        poetry:poet physics:physicist politics:politician farming:farmer
        chemistry:chemist philosophy:philosopher economics:economist banking:banker
        mathematics:mathematician architecture:architect journalism:journalist
        engineering:engineer surgery:surgeon astronomy:astronomer diplomacy:diplomat""",
    "word → opposite": """
        good:bad north:south rich:poor before:after high:low buy:sell strong:weak
        war:peace hot:cold public:private above:below victory:defeat increase:decrease
        wide:narrow early:late imports:exports positive:negative inside:outside
        maximum:minimum success:failure""",
    "action → doer": """
        teach:teacher lead:leader work:worker invent:inventor write:writer own:owner
        govern:governor sing:singer produce:producer vote:voter manage:manager
        hunt:hunter employ:employer play:player invest:investor speak:speaker
        consume:consumer paint:painter observe:observer drive:driver""",
    "singular → plural": """
        law:laws country:countries ship:ships foot:feet nation:nations army:armies
        school:schools life:lives river:rivers tax:taxes citizen:citizens tooth:teeth
        book:books family:families island:islands church:churches problem:problems
        leaf:leaves village:villages treaty:treaties""",
    "present → past": """
        make:made begin:began ask:asked bring:brought give:gave receive:received
        come:came build:built believe:believed choose:chose hold:held open:opened
        send:sent grow:grew agree:agreed win:won keep:kept follow:followed stand:stood
        break:broke""",
    "plain → comparative": """
        large:larger rich:richer early:earlier dark:darker high:higher poor:poorer
        broad:broader few:fewer close:closer thick:thicker great:greater light:lighter
        late:later narrow:narrower clear:clearer thin:thinner strong:stronger dry:drier
        healthy:healthier soft:softer""",
    "quality → its name": """
        strong:strength free:freedom important:importance deep:depth safe:safety
        wise:wisdom able:ability poor:poverty true:truth happy:happiness long:length
        independent:independence equal:equality weak:weakness beautiful:beauty
        secure:security proud:pride violent:violence stable:stability ill:illness""",
    "action → its name": """
        decide:decision develop:development protect:protection arrive:arrival
        grow:growth create:creation improve:improvement destroy:destruction
        discover:discovery approve:approval explain:explanation fail:failure
        reduce:reduction pay:payment resist:resistance expand:expansion marry:marriage
        establish:establishment remove:removal perform:performance""",
}

# Relation → pairs (a, b), in which b stands in that relation to a.
RELATIONS: dict[str, list[tuple[str, str]]] = {
    relation: [(a, b) for a, b in (pair.split(":") for pair in pairs.split())]
    for relation, pairs in _PAIRS.items()
}
